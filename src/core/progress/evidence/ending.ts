// Whether the work bears out a report of completion, and which steps it leaves out.
import { baseName } from "../../paths";
import type { Plan } from "../../plan/plan";
import type { WorkOf } from "../../work/work";
import { tiesTo } from "./edits";
import { type Evidence, hasEvidence, type WorkSoFar } from "./evidence";
import { spelled } from "./files";
import { isAnnouncement, isChanged } from "./guess";
import { needsNoChange } from "./needsNoChange";
import { type IndexedStep, isAside, isDue } from "./stepIndex";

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

/** A summary of finished work may be about one phase. It is about the plan only if the work has come that far. */
export function isAboutPlan(
  claim: "something" | "everything",
  leftOut: readonly IndexedStep[],
  log: WorkSoFar,
): boolean {
  const { steps, evidence, changed } = log;
  const isReached = (step: IndexedStep): boolean =>
    hasEvidence(step, log) || step.files.some((name) => isChanged(name, log));
  const due = steps.filter(isDue);
  const reached = due.filter(isReached);
  // An agent that goes through the steps by name would have named the last.
  const isPartway = evidence.some(({ work }) => work.kind === "words") && reached.at(-1) !== due.at(-1);
  if (claim === "everything")
    return changed.size + evidence.length > 0 && (!isPartway || 2 * reached.length > due.length);
  const hasWork = changed.size > 0 || evidence.some((piece) => !isAnnouncement(piece));
  const last = due.findLast((step) => isReached(step) || leftOut.includes(step));
  const stopsShort = last !== undefined && !isReached(last);
  return hasWork && !isPartway && !stopsShort && 3 * leftOut.length <= due.length;
}
