import type { Problem } from "../base/problem";
import { pullFindings } from "../progress/findings/pullFindings";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan } from "../progress/tracked";
import { type PullRef, pullKey } from "../pulls/reference";
import type { PullState } from "../pulls/state";
import type { CommentTarget } from "../receipt/review/comment";
import { queueOf } from "./queue";
import type { Scan } from "./scan";
import { sessionOn, type Wait, waitsOf } from "./waits";

/** All that Waypoint knows at one moment. Every surface is a function of it. */
export interface Snapshot {
  sessions: readonly SessionSummary[];
  plans: readonly TrackedPlan[];
  pulls: ReadonlyMap<string, PullState>;
  waits: readonly Wait[];
  /** What would be in the queue, had the user not dismissed it. */
  dismissed: readonly Wait[];
  /** Of all that the user dismissed, for the findings of receipts, which are read later. */
  dismissedKeys: readonly string[];
  problems: readonly Problem[];
  /** Where Waypoint looked. Null until it has. */
  search: Pick<Scan, "configDirs" | "folders" | "reading"> | null;
}

/** Also before the first look. */
export const isStillReading = ({ search }: Snapshot): boolean => search === null || search.reading !== null;

export function pullsToFollow({ sessions, plans }: Pick<Snapshot, "sessions" | "plans">): PullRef[] {
  const pulls = [
    ...plans.filter((plan) => plan.pulls.length > 0).flatMap((plan) => plan.pulls.map(({ pull }) => pull)),
    ...sessions.flatMap((session) => session.pulls),
  ];
  return [...new Map(pulls.map((pull) => [pullKey(pull), pull])).values()];
}

export function snapshotOf(
  scan: Scan | null,
  polled: (pull: PullRef) => PullState | undefined,
  problems: readonly Problem[],
): Snapshot {
  const { sessions = [], plans: allPlans = [], notes = [], dismissed = [] } = scan ?? {};
  // A plan's text may hold an example, or an issue's number. What a session made or the user tracked always stays.
  const isListed = ({ pull, onlyNamed }: TrackedPlan["pulls"][number]): boolean =>
    !(onlyNamed && polled(pull)?.missing) ||
    sessions.some(({ pulls }) => pulls.some((own) => pullKey(own) === pullKey(pull)));
  const plans = allPlans.map((plan) => {
    if (plan.pulls.length + plan.findings.length === 0) return plan;
    const findings = [...pullFindings(plan, polled), ...plan.findings].filter(({ key }) => !dismissed.includes(key));
    return { ...plan, pulls: plan.pulls.filter(isListed), findings };
  });
  const states = pullsToFollow({ sessions, plans }).flatMap((pull) => polled(pull) ?? []);
  const pulls = new Map(states.map((state) => [pullKey(state.pull), state]));
  const queue = queueOf(waitsOf({ sessions, plans, notes, pulls }), plans);
  return {
    sessions,
    plans,
    pulls,
    waits: queue.filter(({ key }) => !dismissed.includes(key)),
    dismissed: queue.filter(({ key }) => dismissed.includes(key)),
    dismissedKeys: dismissed,
    problems: [...problems, ...(scan?.problems ?? [])],
    search: scan && { configDirs: scan.configDirs, folders: scan.folders, reading: scan.reading },
  };
}

export const stateOf = (snapshot: Snapshot, pull: PullRef): PullState =>
  snapshot.pulls.get(pullKey(pull)) ?? { pull, seen: null, problem: null };

/** The session that wrote the code or, once that has ended, a live one that carries its plan on. */
export function recipientOf({ subject, session }: CommentTarget, { sessions, plans }: Snapshot): string {
  const author = sessions.find(({ id }) => id === session);
  const plan = plans.find(({ id }) => id === (subject.kind === "plan" ? subject.id : author?.plan));
  return [author, plan && sessionOn(plan, sessions)].find((one) => one?.registration)?.id ?? session;
}
