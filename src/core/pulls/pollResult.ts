import * as v from "valibot";
import { clip, oneLine } from "../text";
import { type PullFacts, PullFactsSchema } from "./facts";
import { needOf } from "./need";
import type { PullRef } from "./reference";
import type { PullState } from "./state";

/** A successful poll. */
export const PollResultSchema = v.object({
  facts: PullFactsSchema,
  at: v.number(),
  /** When its need was first seen. */
  since: v.number(),
  /** The latest time at which its head commit can have been pushed. */
  pushedBy: v.optional(v.number(), 0),
  /** For how many polls running the forge has been working something out, which makes an early look worth its cost. */
  unsettledPolls: v.number(),
});
export type PollResult = v.InferOutput<typeof PollResultSchema>;

export interface PolledPull {
  pull: PullRef;
  result: PollResult;
}

const TITLE_LIMIT = 256;
const JUST_PUSHED_MS = 60_000;
/** How long a required check may take to appear. One whose workflow a path filter skips never does. */
const CHECKS_APPEAR_MS = 180_000;

function pushedByOf(facts: PullFacts, at: number, previous: PollResult | null): number {
  if (previous === null) return Math.min(at, facts.updatedAt);
  return previous.facts.headCommit === facts.headCommit ? previous.pushedBy : at;
}

/** Reads a reply in the light of the one before, so that a row neither flickers nor gives its verdict too early. */
function steadied(facts: PullFacts, at: number, previous: PollResult | null): { facts: PullFacts; unsettled: boolean } {
  const checking = facts.mergeability.kind === "checking";
  const pushed = previous ? previous.facts.headCommit !== facts.headCommit : at - facts.updatedAt < JUST_PUSHED_MS;
  if (checking && previous && !pushed) {
    const nothingElseToSay = needOf(facts, null).name === "checking";
    const kept = nothingElseToSay ? previous.facts : { ...facts, mergeability: previous.facts.mergeability };
    return { facts: { ...kept, title: facts.title, url: facts.url }, unsettled: true };
  }
  // Just after a push no check has reported. The forge then sees nothing in the way, or is blocked by a required one.
  // A quick one, such as a bot's, may have passed before the required ones start.
  const hasChecks = facts.checks.length > 0;
  const sincePush = at - pushedByOf(facts, at, previous);
  const tooEarly =
    facts.mergeability.kind === "clear"
      ? pushed && !hasChecks
      : needOf(facts, null).name === "blocked" && sincePush < (hasChecks ? JUST_PUSHED_MS : CHECKS_APPEAR_MS);
  if (tooEarly) {
    return { facts: { ...facts, mergeability: { kind: "checking" } }, unsettled: true };
  }
  return { facts, unsettled: checking };
}

export function pollResultOf(reply: PullFacts, at: number, previous: PollResult | null): PollResult {
  // What held before a pull request was closed says nothing of it once it is reopened.
  const { facts, unsettled } = steadied(reply, at, previous && isOpen(previous) ? previous : null);
  const unsettledPolls = unsettled ? (previous?.unsettledPolls ?? 0) + 1 : 0;
  const unchanged = previous && needOf(previous.facts, null).name === needOf(facts, null).name;
  return {
    facts,
    at,
    since: unchanged ? previous.since : at,
    pushedBy: pushedByOf(reply, at, previous),
    unsettledPolls,
  };
}

export const isOpen = ({ facts }: PollResult): boolean => facts.state !== "merged" && facts.state !== "closed";

const sitsOn = (child: PolledPull, parent: PolledPull): boolean =>
  isOpen(parent.result) &&
  parent.result.facts.headBranch === child.result.facts.baseBranch &&
  parent.pull.host === child.pull.host &&
  parent.pull.repository.toLowerCase() === child.pull.repository.toLowerCase();

/** What to show of a poll's result. The others tell whether it is part of a stack. */
export function seenIn(polled: PolledPull, others: readonly PolledPull[]): PullState["seen"] {
  const { facts, at, since } = polled.result;
  const parent = others.find((other) => sitsOn(polled, other))?.pull ?? null;
  return {
    title: clip(oneLine(facts.title), TITLE_LIMIT),
    need: needOf(facts, parent),
    parent,
    at,
    since,
    commit: facts.headCommit,
  };
}
