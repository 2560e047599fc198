// Whether the work bears out a report of completion, and which steps it leaves out.

import { spelled } from "../../base/fileKinds";
import { baseName, pathKey } from "../../base/paths";
import type { Plan } from "../../plan/plan";
import type { Work, WorkOf } from "../../session/work";
import { tiesTo } from "./edits";
import { type Evidence, hasEvidence, type WorkSoFar } from "./evidence";
import { isAnnouncement, isChanged } from "./guess";
import { needsNoChange } from "./needsNoChange";
import { type IndexedStep, isAside, isDue, stepCalled } from "./stepIndex";

/** A plan's `Dockerfile` may turn out to be `Dockerfile.worker`, and its `menu.ts` to be `menu.tsx`. */
function hasChangedNamesake(name: string, { changed }: WorkSoFar): boolean {
  const stem = (path: string): string => baseName(path).replace(/(?<=.)\.\w+$/, "");
  const folder = name.slice(0, -baseName(name).length);
  return [...changed].some((path) => stem(path) === stem(name) && path.endsWith(folder + baseName(path)));
}

/** A file may also have been moved, or written by a command that merely has its name in it. */
export const isUntouched = (indexed: IndexedStep, plan: Plan, log: WorkSoFar): boolean =>
  indexed.files.length > 0 &&
  !indexed.files.some((name) => isChanged(name, log) || hasChangedNamesake(name, log)) &&
  !log.evidence.some(
    ({ step, work }) =>
      step === indexed && (work.kind === "command" || (work.kind === "edit" && tiesTo(spelled(work.path))(step) > 0)),
  ) &&
  !needsNoChange(indexed, plan, log);

/** A check that fails is a finding. Any other command that fails has not done its step. */
const hasFailed = ({ work }: Evidence): boolean => work.kind === "command" && work.failed && work.checks.length === 0;

/** Nothing was done to the files that the step is to change, its command failed, or its task was given up. */
export function isLeftOut(step: IndexedStep, plan: Plan, log: WorkSoFar, claim: WorkOf<"reply">["claim"]): boolean {
  const own = log.evidence.filter((piece) => piece.step === step);
  const last = own.at(-1);
  if (isAside(step.step.title) || own.some(({ says }) => says === "done")) return false;
  if (last && step.files.length === 0 && hasFailed(last)) return true;
  const hasWork = own.some((piece) => !isAnnouncement(piece));
  const changed = step.files.filter((name) => isChanged(name, log)).length;
  const isDropped = log.dropped.has(step);
  const isStillToDo = [...log.openTasks.values()].includes(step) && claim !== "everything";
  if ((isDropped || isStillToDo) && !hasWork && changed === 0) return true;
  if (isDropped && 2 * changed < step.files.length) return true;
  return !hasWork && step.ordersChange && isUntouched(step, plan, log);
}

interface Report {
  reply: WorkOf<"reply">;
  leftOut: readonly IndexedStep[];
  /** The steps whose marker has moved, if the agent moved any in the report's turn. */
  marked: readonly IndexedStep[];
}

/** A summary of finished work may be about one phase. It is about the plan only if the work has come that far. */
export function isAboutPlan({ reply, leftOut, marked }: Report, log: WorkSoFar): boolean {
  const { steps, evidence, changed } = log;
  // Unlike the agent, the user has no tasks but the plan's.
  const ordered = (reply.ordered ?? []).flatMap(
    (name) => stepCalled(name, steps) ?? stepCalled(name.replace("task", "step"), steps) ?? [],
  );
  const isReached = (step: IndexedStep): boolean =>
    hasEvidence(step, log) || step.files.some((name) => isChanged(name, log)) || [...ordered, ...marked].includes(step);
  const due = steps.filter(isDue);
  const reached = due.filter(isReached);
  const reachesLast = reached.at(-1) === due.at(-1);
  if (ordered.length > 0 && !reachesLast) return false;
  // An agent that goes through the steps by name, or marks them, would have come to the last.
  const isPartway = (marked.length > 0 || evidence.some(({ work }) => work.kind === "words")) && !reachesLast;
  if (reply.claim === "everything")
    return changed.size + evidence.length > 0 && (!isPartway || 2 * reached.length > due.length);
  const hasWork = changed.size > 0 || evidence.some((piece) => !isAnnouncement(piece));
  const last = due.findLast((step) => isReached(step) || leftOut.includes(step));
  const stopsShort = last !== undefined && !isReached(last);
  return hasWork && !isPartway && !stopsShort && 3 * leftOut.length <= due.length;
}

/** GSD marks nothing in `01-02-PLAN.md`, and writes `01-02-SUMMARY.md` beside it once that is carried out. */
export function reportBySummary(work: Work, planPath: string | null): WorkOf<"reply"> | null {
  const summary = planPath?.replace(/PLAN\.md$/, "SUMMARY.md");
  if (work.kind !== "edit" || summary === planPath || pathKey(work.path) !== pathKey(summary ?? "")) return null;
  return { kind: "reply", at: work.at, text: `${baseName(work.path)} was written.`, claim: "everything" };
}
