import type { Problem } from "../base/problem";
import { wordsOf } from "../base/text";
import { pullFindings } from "../progress/findings/pullFindings";
import type { HandoffNote } from "../progress/notes";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan, TrackedStep } from "../progress/tracked";
import { means, mentionsIn, type PullRef, pullKey } from "../pulls/reference";
import type { PullState } from "../pulls/state";
import type { CommentTarget, ReviewComment } from "../receipt/review/comment";
import type { Reviewed } from "../receipt/review/reviewed";
import type { Scan } from "./scan";
import { isDialog, sessionOn, type Wait, waitsOf } from "./waits";

// Makes one list of the waits: one row for each incident, the most pressing first.

const isBlocking = ({ items }: HandoffNote): boolean => items.some(({ blocking }) => blocking);

/** The first that fits is a wait's rank. */
const RANKS: ((wait: Wait) => boolean)[] = [
  (wait) => wait.certainty === "confirmed" && isDialog(wait),
  ({ kind, certainty }) => certainty === "confirmed" && kind === "error",
  (wait) => wait.kind === "handoff" && isBlocking(wait.note),
  ({ kind }) => kind === "handoff",
  ({ kind }) => kind === "step",
  ({ kind }) => kind === "pull",
  () => true,
];

const rankOf = (wait: Wait): number => RANKS.findIndex((fits) => fits(wait));

const wholeText = ({ summary, items }: HandoffNote): string =>
  [summary, ...items.flatMap(({ text, pr }) => [text, pr ?? ""])].join("\n");

const words = (text: string): string => ` ${wordsOf(text).join(" ")} `;

const namesPull = (note: HandoffNote, pull: PullRef): boolean =>
  mentionsIn(wholeText(note)).some((mention) => means(mention, pull));

const pullsOf = (plan: TrackedPlan | undefined, { line }: TrackedStep): PullRef[] =>
  plan?.pulls.filter(({ step }) => step === line).map(({ pull }) => pull) ?? [];

function isAboutStep(note: HandoffNote, step: TrackedStep, plan: TrackedPlan): boolean {
  const names = [/^\d/.test(step.label) ? `step ${step.label}` : step.label, step.title].filter(
    (name) => wordsOf(name).length > 0,
  );
  return (
    names.some((name) => words(wholeText(note)).includes(words(name))) ||
    pullsOf(plan, step).some((pull) => namesPull(note, pull)) ||
    (isBlocking(note) && plan.steps.filter(({ status }) => status === "blocked").length === 1)
  );
}

/** Whether `row` already tells the user of `other`. */
function speaksFor(row: Wait, other: Wait, plans: readonly TrackedPlan[]): boolean {
  const plan = plans.find(({ id }) => id === row.plan && id === other.plan);
  const sameSession = row.session === other.session;
  if (row.key === other.key) return true;
  if (other.kind === "prose") return sameSession && row.kind === "handoff" && row.since >= other.turnStartedAt;
  if (other.kind === "step")
    return row.kind === "handoff" && plan !== undefined && isAboutStep(row.note, other.step, plan);
  if (other.kind !== "pull") return false;
  if (row.kind === "handoff") return (sameSession || plan !== undefined) && namesPull(row.note, other.pull);
  return row.kind === "step" && pullsOf(plan, row.step).some((pull) => pullKey(pull) === pullKey(other.pull));
}

function queueOf(waits: readonly Wait[], plans: readonly TrackedPlan[]): Wait[] {
  const incidents: [Wait, ...Wait[]][] = [];
  for (const wait of waits.toSorted((a, b) => rankOf(a) - rankOf(b) || a.since - b.since)) {
    const incident = incidents.find((members) => members.some((member) => speaksFor(member, wait, plans)));
    if (incident) incident.push(wait);
    else incidents.push([wait]);
  }
  return incidents.map(([row, ...others]) => ({ ...row, covers: others.map(({ key }) => key) }));
}

/** All that Waypoint knows at one moment. Every surface is a function of it. */
export interface Snapshot {
  sessions: readonly SessionSummary[];
  plans: readonly TrackedPlan[];
  pulls: ReadonlyMap<string, PullState>;
  waits: readonly Wait[];
  /** What would be in the queue, had the user not dismissed it. */
  dismissed: readonly Wait[];
  /** The keys of all that the user dismissed, for the findings of receipts, which are read later. */
  dismissedKeys: readonly string[];
  reviewed: Reviewed;
  /** The review comments that have not been sent. */
  comments: readonly ReviewComment[];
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
  const { sessions = [], plans: allPlans = [], notes = [], dismissed = [], ticks = [], comments = [] } = scan ?? {};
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
    reviewed: new Map(ticks.map((tick) => [tick.key, tick])),
    comments,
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
