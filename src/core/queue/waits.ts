// Gathers everything that waits on the user, from wherever it is known.

import { memoizeByObject } from "../base/memoize";
import type { HandoffNote } from "../progress/notes";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan, TrackedStep } from "../progress/tracked";
import { type PullRef, pullKey } from "../pulls/reference";
import type { Need, PullState } from "../pulls/state";
import type { DialogQueue } from "../session/dialogs";
import type { Stop } from "../session/stop";

export type Certainty = "confirmed" | "declared" | "guessed";

interface Incident {
  /** The same for as long as the incident lasts, and in every window. */
  key: string;
  /** The keys of other waits that speak of the same incident, and get no row of their own. */
  covers: string[];
  since: number;
  session: string | null;
  plan: string | null;
  certainty: Certainty;
}

/** One thing that waits on the user. */
export type Wait = Incident &
  (
    | Stop
    | { kind: "handoff"; note: HandoffNote }
    | { kind: "step"; step: TrackedStep }
    | { kind: "pull"; pull: PullRef; title: string; need: Need }
  );

interface WaitSources {
  sessions: readonly SessionSummary[];
  plans: readonly TrackedPlan[];
  notes: readonly HandoffNote[];
  pulls: ReadonlyMap<string, PullState>;
}

/** The session to turn to about a plan: the latest to join it that is still on it, and live if any is. */
export function sessionOn(plan: TrackedPlan, sessions: readonly SessionSummary[]): SessionSummary | undefined {
  const onIt = plan.sessions.flatMap((id) => sessions.find((one) => one.id === id && one.plan === plan.id) ?? []);
  return onIt.findLast(({ registration }) => registration) ?? onIt.at(-1);
}

/** The live session in which a wait is answered: its own, or the one that carries its plan on. */
export function answeredIn(wait: Wait, { sessions, plans }: Pick<WaitSources, "sessions" | "plans">): string | null {
  const plan = plans.find(({ id }) => id === wait.plan);
  const candidates = [sessions.find(({ id }) => id === wait.session), plan && sessionOn(plan, sessions)];
  return candidates.find((session) => session?.registration)?.id ?? null;
}

/**
 * The session that opened a pull request or, once that has ended, a live one that carries its plan on. A session that only
 * changed or tracked it, and a plan that only names it, count where the opener is not known.
 */
export function ownerOf(
  pull: PullRef,
  { sessions, plans }: Pick<WaitSources, "sessions" | "plans">,
): { session: SessionSummary | undefined; plan: TrackedPlan | undefined } {
  const isIt = (other: PullRef): boolean => pullKey(other) === pullKey(pull);
  const openers = sessions.filter(({ opened }) => opened.some(isIt));
  const isOpeners = (plan: TrackedPlan): boolean =>
    openers.length === 0 || openers.some(({ id }) => plan.sessions.includes(id));
  const ownPlans = plans.filter((plan) => plan.pulls.some((one) => isIt(one.pull)) && isOpeners(plan));
  const candidates = [
    ...(openers.length > 0 ? openers : sessions.filter(({ pulls }) => pulls.some(isIt))),
    ...ownPlans.flatMap((plan) => sessionOn(plan, sessions) ?? []),
  ];
  return { session: candidates.find(({ registration }) => registration) ?? candidates[0], plan: ownPlans[0] };
}

function sessionWaits({ id, plan, stop, registration }: SessionSummary): Wait[] {
  if (stop === null) return [];
  const ofLiveProcess = stop.kind !== "prose" ? "confirmed" : stop.isDeclared ? "declared" : "guessed";
  const certainty = registration?.verified ? ofLiveProcess : "guessed";
  return [{ ...stop, covers: [], session: id, plan, certainty }];
}

function noteWait(note: HandoffNote): Wait {
  const { key, at, session, plan } = note;
  return { kind: "handoff", key: `note ${key}`, covers: [], since: at, session, plan, certainty: "declared", note };
}

/** Remembered, because each snapshot asks it of every kept plan. */
const hasBlockedStep = memoizeByObject((steps: TrackedPlan["steps"]) =>
  steps.some(({ status }) => status === "blocked"),
);

function stepWaits(plan: TrackedPlan, { sessions }: WaitSources): Wait[] {
  const owner = { session: sessionOn(plan, sessions)?.id ?? null, plan: plan.id };
  return plan.steps
    .filter(({ status }) => status === "blocked")
    .map((step) => {
      const since = step.since ?? plan.changedAt;
      const key = `step ${plan.id} ${step.id} ${step.since}`;
      return { kind: "step", key, covers: [], since, ...owner, certainty: "declared", step };
    });
}

function pullWaits({ pull, seen }: PullState, sources: WaitSources): Wait[] {
  if (seen?.need.move !== "you") return [];
  const { session, plan } = ownerOf(pull, sources);
  const { need, title, since, commit } = seen;
  const key = `pull ${pullKey(pull)} ${commit} ${need.name}`;
  const owner = { session: session?.id ?? null, plan: plan?.id ?? null };
  return [{ kind: "pull", key, covers: [], since, ...owner, certainty: "confirmed", pull, title, need }];
}

export function waitsOf(sources: WaitSources): Wait[] {
  const { sessions, plans, notes, pulls } = sources;
  return [
    ...sessions.flatMap(sessionWaits),
    ...notes.map(noteWait),
    ...plans.filter(({ steps }) => hasBlockedStep(steps)).flatMap((plan) => stepWaits(plan, sources)),
    ...[...pulls.values()].flatMap((state) => pullWaits(state, sources)),
  ];
}

export const isDialog = <One extends Wait | Stop>(wait: One): wait is One & DialogQueue =>
  wait.kind === "question" || wait.kind === "approval" || wait.kind === "permission";

export const isCertain = ({ certainty }: Wait): boolean => certainty !== "guessed";
