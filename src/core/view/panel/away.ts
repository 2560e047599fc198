// What changed between the user's last look and their return.

import { oneLine } from "../../base/text";
import { age } from "../../base/time";
import { isSettled, shortName } from "../../plan/plan";
import type { TrackedPlan, TrackedStep } from "../../progress/tracked";
import { pullKey } from "../../pulls/reference";
import { type NeedName, needLabel } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { type Focus, pullsOnShow } from "../focus";
import { icon, stepIcon } from "../icons";
import { command, pullLink } from "../links";
import type { Phrase, SummaryCard } from "../viewModel";

const LINES_OF_A_KIND = 4;

/** What the user saw. It is kept with the workspace, so it holds no text of a conversation. */
interface LastSeen {
  at: number;
  settled: string[];
  needs: Record<string, NeedName>;
}

const keyOf = (plan: TrackedPlan, step: TrackedStep): string => `${plan.id} ${step.id}`;

/** A pull request that has not been polled since a restart keeps the need that it had. */
export function lastSeenOf({ plans, pulls }: Snapshot, at: number, before: LastSeen | null): LastSeen {
  const needs = [...pulls].flatMap(([key, { seen }]) => {
    const need = seen?.need.name ?? before?.needs[key];
    return need ? [[key, need] as const] : [];
  });
  return {
    at,
    settled: plans.flatMap((plan) => plan.steps.filter(isSettled).map((step) => keyOf(plan, step))),
    needs: Object.fromEntries(needs),
  };
}

function finishedSteps({ plan }: Focus, lastSeen: LastSeen): Phrase[] {
  if (plan === null) return [];
  const before = new Set(lastSeen.settled);
  return plan.steps
    .filter((step) => isSettled(step) && !before.has(keyOf(plan, step)) && (step.since ?? plan.activeAt) > lastSeen.at)
    .map((step) => [oneLine(`${shortName(step, plan.steps)} is ${stepIcon(step).meaning}: ${step.title}`)]);
}

function movedPulls(snapshot: Snapshot, focus: Focus, lastSeen: LastSeen): Phrase[] {
  return pullsOnShow(focus).flatMap((pull) => {
    const [before, { seen }] = [lastSeen.needs[pullKey(pull)], stateOf(snapshot, pull)];
    if (!seen || seen.need.name === before) return [];
    return [[pullLink(pull), `: ${before ? `${needLabel(before)} → ` : ""}${needLabel(seen.need.name)}`]];
  });
}

const few = (lines: Phrase[]): Phrase[] =>
  lines.length <= LINES_OF_A_KIND + 1
    ? lines
    : [...lines.slice(0, LINES_OF_A_KIND), [`… and ${lines.length - LINES_OF_A_KIND} more`]];

/** Null when nothing changed in the session on show. Its waits have their own cards. */
export function awaySummaryOf(
  snapshot: Snapshot,
  focus: Focus,
  lastSeen: LastSeen,
  returnedAt: number,
): SummaryCard | null {
  const recap = focus.session?.recap;
  const lines = [
    ...few(finishedSteps(focus, lastSeen)),
    ...few(movedPulls(snapshot, focus, lastSeen)),
    ...(recap && recap.at > lastSeen.at ? [[`Claude Code's recap: ${oneLine(recap.text)}`]] : []),
  ];
  if (lines.length === 0) return null;
  return {
    icon: icon("history", "busy", "while you were away"),
    heading: `While you were away (${age(returnedAt - lastSeen.at)})`,
    lines,
    actions: [command("Got it", "dismissDigest")],
  };
}

/** The summary is about the past, so it does not stay to gather what the user then watches happen. */
export const SUMMARY_SHOWN_MS = 600_000;

export interface AwayState {
  last: LastSeen | null;
  /** The look before an absence, while its summary is shown. */
  away: { lastSeen: LastSeen; returnedAt: number } | null;
}

/** The user looks at the panel. `awayMs` is how long a gap has to be to count as an absence, or 0 for none to. */
export function recordLook({ last, away }: AwayState, snapshot: Snapshot, now: number, awayMs: number): AwayState {
  const returned = last && awayMs > 0 && now - last.at >= awayMs ? { lastSeen: last, returnedAt: now } : away;
  return {
    last: lastSeenOf(snapshot, now, last),
    away: returned && now - returned.returnedAt < SUMMARY_SHOWN_MS ? returned : null,
  };
}
