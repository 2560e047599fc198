import type { StepStatus } from "../../plan/plan";
import type { WorkOf } from "../../work/work";
import { type Evidence, type EvidenceState, latestStep } from "./evidence";
import { isNamedBy } from "./files";
import { type IndexedStep, isAside } from "./stepIndex";

export interface EvidenceSoFar extends Pick<EvidenceState, "evidence" | "changed"> {
  /** The agent's report of completion, unless work on a step has followed it. */
  report: WorkOf<"reply"> | null;
}

export const isChanged = (name: string, { changed }: Pick<EvidenceState, "changed">): boolean =>
  [...changed].some((path) => isNamedBy(path, name));

const hasFailed = (piece: Evidence | undefined): boolean => piece?.work.kind === "command" && piece.work.failed;
const isAnnouncement = ({ work, says }: Evidence): boolean =>
  (work.kind === "words" || work.kind === "task") && says === "working";

/** A step is done by its own evidence only: it was said to be, or its work is all there and has been left. */
export function guessOf(step: IndexedStep, soFar: EvidenceSoFar): StepStatus {
  const { evidence, report } = soFar;
  const own = evidence.filter((piece) => piece.step === step);
  const hasFiles = step.files.length > 0 && step.files.every((name) => isChanged(name, soFar));
  if (own.at(-1)?.says === "done") return "done";
  if (step.files.length === 0 && hasFailed(own.at(-1))) return "active";
  // A step that names no file cannot show its work, so the agent's word for the whole plan has to do.
  const isCovered = report?.claim === "everything" && step.files.length === 0 && !isAside(step.step.title);
  const hasWork = own.some((piece) => step.files.length === 0 || !isAnnouncement(piece));
  if (report !== null && (hasWork || hasFiles || isCovered)) return "done";
  if (own.length === 0) return "pending";
  return step !== latestStep(soFar) && (hasFiles || own.some(({ says }) => says !== "working")) ? "done" : "active";
}
