import type { Work, WorkOf } from "../../session/work";
import type { IndexedStep } from "./stepIndex";
import type { ReadWritten } from "./writtenText";

/** A piece of work, tied to the step that it serves. */
export interface Evidence {
  step: IndexedStep;
  work: WorkOf<"edit" | "task" | "words" | "command" | "commit" | "pull">;
  /** `ready`: nothing more is expected of the step, which is done as soon as work turns to another. */
  says: "working" | "ready" | "done";
}

/** Where the work stood when a rule is asked about the next piece of it. */
export interface EvidenceState {
  steps: readonly IndexedStep[];
  evidence: readonly Evidence[];
  /** The step that the agent said it is on, by a task or in words. */
  announced: IndexedStep | null;
  /** The agent's tasks that are not done, each with the step that it restates. */
  openTasks: ReadonlyMap<string, IndexedStep | undefined>;
  /** A linter has complained, and since then it has not passed and no step was begun. */
  isLintFailing: boolean;
  /** The files changed so far. */
  changed: ReadonlySet<string>;
  readWritten: ReadWritten;
}

export type Rule<Kind extends Work["kind"]> = (work: WorkOf<Kind>, state: EvidenceState) => Evidence[];

export const latestStep = ({ evidence }: Pick<EvidenceState, "evidence">): IndexedStep | undefined =>
  evidence.findLast(({ says }) => says !== "done")?.step;

export const hasEvidence = (step: IndexedStep, { evidence }: Pick<EvidenceState, "evidence">): boolean =>
  evidence.some((piece) => piece.step === step);
