import type { Work, WorkOf } from "../../work/work";
import type { Profile } from "./stepIndex";

/** A piece of work, tied to the step that it serves. */
export interface Sign {
  step: Profile;
  work: WorkOf<"edit" | "task" | "words" | "command" | "commit" | "pull">;
  /** `ready`: nothing more is expected of the step, which is done as soon as work turns to another. */
  says: "working" | "ready" | "done";
}

/** Where the work stood when a rule is asked about the next piece of it. */
export interface Position {
  steps: readonly Profile[];
  signs: readonly Sign[];
  /** The step that the agent said it is on, by a task or in words. */
  announced: Profile | null;
  /** The agent's tasks that are not done, each with the step that it restates. */
  openTasks: ReadonlyMap<string, Profile | undefined>;
  /** The files changed so far. */
  changed: ReadonlySet<string>;
}

export type Rule<Kind extends Work["kind"]> = (work: WorkOf<Kind>, position: Position) => Sign[];

export const latestStep = ({ signs }: Pick<Position, "signs">): Profile | undefined =>
  signs.findLast(({ says }) => says !== "done")?.step;

export const hasSign = (step: Profile, { signs }: Pick<Position, "signs">): boolean =>
  signs.some((sign) => sign.step === step);
