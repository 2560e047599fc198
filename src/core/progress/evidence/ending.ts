// Whether the work has come far enough for the end of a turn to be the end of the plan.

import { spelled } from "../../base/fileKinds";
import { baseName } from "../../base/paths";
import type { WorkOf } from "../../session/work";
import { rivalsFor, tiesTo } from "./edits";
import type { Evidence, EvidenceState } from "./evidence";
import { isNamedBy } from "./files";
import { isAnnouncement, isChanged } from "./guess";
import { type IndexedStep, isDue, stepCalled } from "./stepIndex";
import { fitsAmong } from "./writtenText";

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

/** One edit may carry out several steps, so it counts for each step whose fit is at least this share of the best. */
const FAIR_FIT = 1 / 3;

/** The steps that show work: what was tied to them, their own files, and the edits of shared files that may be theirs. */
function tracedSteps(
  edits: readonly WorkOf<"edit">[],
  inReach: readonly IndexedStep[],
  log: EvidenceState,
): Set<IndexedStep> {
  const { steps, evidence } = log;
  const ownFiles = (step: IndexedStep): string[] =>
    step.files.filter((name) =>
      steps.every((other) => other === step || !other.files.some((theirs) => isNamedBy(theirs, name))),
    );
  const traced = new Set(evidence.flatMap((piece) => (isAnnouncement(piece) ? [] : piece.step)));
  const sharing = new Set(inReach.filter((step) => ownFiles(step).length === 0));
  for (const step of steps)
    if (ownFiles(step).some((name) => isChanged(name, log) || hasChangedNamesake(name, log))) traced.add(step);
  for (const edit of edits) {
    const rivals = rivalsFor(spelled(edit.path), steps);
    const fits = fitsAmong(rivals, edit, log);
    // Where the text tells nothing, a step with no file of its own gets the benefit of the doubt.
    for (const step of rivals)
      if (fits.size > 0 ? (fits.get(step) ?? 0) >= FAIR_FIT : sharing.has(step)) traced.add(step);
  }
  return traced;
}

/**
 * The steps that a plan ends without, or null if the work has not reached its steps.
 * `open` holds the steps that neither a marker nor the user has settled.
 */
export function stepsPassedOver(
  open: readonly IndexedStep[],
  { ordered = [] }: WorkOf<"reply">,
  edits: readonly WorkOf<"edit">[],
  hasMarked: boolean,
  log: EvidenceState,
): IndexedStep[] | null {
  const due = log.steps.filter(isDue);
  // A user who says "task 3" means step 3, since only the agent keeps a task list of its own.
  const asked = ordered.flatMap(
    (name) => stepCalled(name, log.steps) ?? stepCalled(name.replace("task", "step"), log.steps) ?? [],
  );
  // The work is not taken to have gone past what the user asked for, nor past the marks of an agent that sets them.
  const lastAsked = asked.length > 0 ? Math.max(...asked.map(({ index }) => index)) : log.steps.length;
  const traced = tracedSteps(edits, hasMarked ? [] : log.steps.slice(0, lastAsked + 1), log);
  const untraced = due.filter((step) => open.includes(step) && !traced.has(step));
  const missing = untraced.filter(({ ordersChange }) => ordersChange);
  const isPartOnly = asked.length > 0 && untraced.some((step) => !asked.includes(step));
  const endsInFailure = (step: IndexedStep): boolean => {
    const last = log.evidence.findLast((piece) => piece.step === step);
    return step.files.length === 0 && last !== undefined && hasFailed(last);
  };
  // Steps that name no file do not count against the plan, unless work on their like stops in its first half.
  const reached = due.slice(0, due.findLastIndex((step) => !untraced.includes(step)) + 1);
  const stopsEarly =
    reached.some(({ files }) => files.length === 0) && 2 * reached.length <= due.length && due.length > 2;
  if (isPartOnly || stopsEarly || open.some(endsInFailure)) return null;
  if (missing.length === 0) return missing;
  // One step of three or more may have been passed over. More than that, or a missing new file, means unfinished work.
  return missing.length === 1 && due.length > 2 && !missing.some(({ createsFile }) => createsFile) ? missing : null;
}
