// Makes one list of the waits: one row for each incident, the most pressing first.

import { wordsOf } from "../base/text";
import type { HandoffNote } from "../progress/notes";
import type { TrackedPlan, TrackedStep } from "../progress/tracked";
import { means, mentionsIn, type PullRef, pullKey } from "../pulls/reference";
import { isDialog, type Wait } from "./waits";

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

export function queueOf(waits: readonly Wait[], plans: readonly TrackedPlan[]): Wait[] {
  const incidents: [Wait, ...Wait[]][] = [];
  for (const wait of waits.toSorted((a, b) => rankOf(a) - rankOf(b) || a.since - b.since)) {
    const incident = incidents.find((members) => members.some((member) => speaksFor(member, wait, plans)));
    if (incident) incident.push(wait);
    else incidents.push([wait]);
  }
  return incidents.map(([row, ...others]) => ({ ...row, covers: others.map(({ key }) => key) }));
}
