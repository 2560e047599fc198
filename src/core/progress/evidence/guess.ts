import type { StepStatus } from "../../plan/plan";
import type { WorkOf } from "../../session/work";
import { type Evidence, type EvidenceState, latestStep } from "./evidence";
import { isNamedBy } from "./files";
import { type IndexedStep, isAside, isDue } from "./stepIndex";

export interface EvidenceSoFar extends Pick<EvidenceState, "evidence" | "changed"> {
  /** The reply of the turn that finished the plan, unless work on a step has followed it. */
  report: WorkOf<"reply"> | null;
  /** The steps that have since been said to be left. */
  leftOut: readonly IndexedStep[];
  /** The step, if any, that was to change a file and has no trace in the finished plan. */
  passedOver: readonly IndexedStep[];
}

export const isChanged = (name: string, { changed }: Pick<EvidenceState, "changed">): boolean =>
  [...changed].some((path) => isNamedBy(path, name));

export const isAnnouncement = ({ work, says }: Evidence): boolean =>
  ((work.kind === "words" && !work.delegated) || work.kind === "task") && says === "working";

/** A step is done when it was said to be, when its work is all there and has been left, or with the whole plan. */
export function guessOf(step: IndexedStep, soFar: EvidenceSoFar): StepStatus {
  const { evidence, report, leftOut, passedOver } = soFar;
  const own = evidence.filter((piece) => piece.step === step);
  const hasFiles = step.files.length > 0 && step.files.every((name) => isChanged(name, soFar));
  if (report !== null && leftOut.includes(step)) return own.length > 0 ? "active" : "pending";
  if (own.at(-1)?.says === "done") return "done";
  if (report !== null) {
    if (own.length > 0 && !passedOver.includes(step)) return "done";
    // A step that names no file cannot show its work, so it is done with the rest.
    return passedOver.includes(step) || (isAside(step.step.title) && !hasFiles) ? "skipped" : "done";
  }
  const last = own.at(-1)?.work;
  if (last === undefined) return "pending";
  if (step.files.length === 0 && last.kind === "command" && last.failed) return "active";
  const latest = latestStep(soFar);
  // A step that names no file has no other sign that its edits are all there.
  const isPassed = step.files.length === 0 && last.kind === "edit" && step.index < (latest?.index ?? 0);
  return step !== latest && (hasFiles || isPassed || own.some(({ says }) => says !== "working")) ? "done" : "active";
}

/** The done step whose lint errors are being fixed, once no step is left to move on to. */
export function stepInFinalFixes(soFar: Pick<EvidenceState, "evidence" | "steps">): IndexedStep | undefined {
  const last = soFar.evidence.at(-1);
  const isAtEnd = !soFar.steps.slice((latestStep(soFar)?.index ?? 0) + 1).some(isDue);
  return isAtEnd && last?.work.kind === "edit" && last.says === "done" ? last.step : undefined;
}
