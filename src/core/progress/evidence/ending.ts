// Whether the work has come far enough for the end of a turn to be the end of the plan.

import { spelled } from "../../base/fileKinds";
import { baseName } from "../../base/paths";
import type { WorkOf } from "../../session/work";
import { tiesTo } from "./edits";
import type { Evidence, EvidenceState } from "./evidence";
import { isAnnouncement, isChanged } from "./guess";
import { type IndexedStep, isDue, stepCalled } from "./stepIndex";

type WorkSoFar = Pick<EvidenceState, "steps" | "evidence" | "changed">;

/** A plan's `Dockerfile` may turn out to be `Dockerfile.worker`, and its `menu.ts` to be `menu.tsx`. */
function hasChangedNamesake(name: string, { changed }: WorkSoFar): boolean {
  const stem = (path: string): string => baseName(path).replace(/(?<=.)\.\w+$/, "");
  const folder = name.slice(0, -baseName(name).length);
  return [...changed].some((path) => stem(path) === stem(name) && path.endsWith(folder + baseName(path)));
}

/** A file may also have been moved, or written by a command that merely has its name in it. */
export const isUntouched = (indexed: IndexedStep, log: WorkSoFar): boolean =>
  indexed.files.length > 0 &&
  isDue(indexed) &&
  !indexed.files.some((name) => isChanged(name, log) || hasChangedNamesake(name, log)) &&
  !log.evidence.some(
    ({ step, work }) =>
      step === indexed && (work.kind === "command" || (work.kind === "edit" && tiesTo(spelled(work.path))(step) > 0)),
  );

/** A check that fails is a finding. Any other command that fails has not done its step. */
const hasFailed = ({ work }: Evidence): boolean => work.kind === "command" && work.failed && work.checks.length === 0;

function hasTrace(step: IndexedStep, log: WorkSoFar): boolean {
  if (log.evidence.some((piece) => piece.step === step && !isAnnouncement(piece))) return true;
  return step.files.length > 0 && !isUntouched(step, log);
}

/**
 * The steps that a plan ends without, or null if the work has not reached its steps.
 * `open` holds the steps that neither a marker nor the user has settled.
 */
export function stepsPassedOver(
  open: readonly IndexedStep[],
  { ordered = [] }: WorkOf<"reply">,
  log: WorkSoFar,
): IndexedStep[] | null {
  const due = log.steps.filter(isDue);
  const untraced = due.filter((step) => open.includes(step) && !hasTrace(step, log));
  const missing = untraced.filter(({ ordersChange }) => ordersChange);
  // Unlike the agent, the user has no tasks but the plan's.
  const asked = ordered.flatMap(
    (name) => stepCalled(name, log.steps) ?? stepCalled(name.replace("task", "step"), log.steps) ?? [],
  );
  const isPartOnly = asked.length > 0 && untraced.some((step) => !asked.includes(step));
  const endsInFailure = (step: IndexedStep): boolean => {
    const last = log.evidence.findLast((piece) => piece.step === step);
    return step.files.length === 0 && last !== undefined && hasFailed(last);
  };
  if (isPartOnly || open.some(endsInFailure)) return null;
  if (missing.length === 0) return missing;
  // Half of a plan is no oversight.
  return missing.length === 1 && due.length > 2 && !missing.some(({ createsFile }) => createsFile) ? missing : null;
}
