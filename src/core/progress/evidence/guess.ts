import type { StepStatus } from "../../plan/plan";
import type { WorkOf } from "../../work/work";
import { latestStep, type Position, type Sign } from "./evidence";
import { isNamedBy } from "./files";
import { isAside, type Profile } from "./stepIndex";

export interface Evident extends Pick<Position, "signs" | "changed"> {
  /** The agent's report of completion, unless work on a step has followed it. */
  report: WorkOf<"reply"> | null;
}

export const isChanged = (name: string, { changed }: Pick<Position, "changed">): boolean =>
  [...changed].some((path) => isNamedBy(path, name));

const hasFailed = (sign: Sign | undefined): boolean => sign?.work.kind === "command" && sign.work.failed;
const isAnnouncement = ({ work, says }: Sign): boolean =>
  (work.kind === "words" || work.kind === "task") && says === "working";

/** A step is done by its own evidence only: it was said to be, or its work is all there and has been left. */
export function guessOf(step: Profile, evident: Evident): StepStatus {
  const { signs, report } = evident;
  const own = signs.filter((sign) => sign.step === step);
  const hasFiles = step.files.length > 0 && step.files.every((name) => isChanged(name, evident));
  if (own.at(-1)?.says === "done") return "done";
  if (step.files.length === 0 && hasFailed(own.at(-1))) return "active";
  // A step that names no file cannot show its work, so the agent's word for the whole plan has to do.
  const isCovered = report?.claim === "everything" && step.files.length === 0 && !isAside(step.step.title);
  const hasWork = own.some((sign) => step.files.length === 0 || !isAnnouncement(sign));
  if (report !== null && (hasWork || hasFiles || isCovered)) return "done";
  if (own.length === 0) return "pending";
  return step !== latestStep(evident) && (hasFiles || own.some(({ says }) => says !== "working")) ? "done" : "active";
}
