import { stepsNamedIn } from "../../work/claims";
import { hasSign, latestStep, type Rule } from "./evidence";
import { restated } from "./likeness";
import type { Profile } from "./stepIndex";
import { stepCalled } from "./stepIndex";

/** The step that a task's title or a commit's subject names by its label, or else restates. */
export function stepTitled(title: string, steps: readonly Profile[]): Profile | undefined {
  const names = stepsNamedIn(title.toLowerCase()).flatMap(({ names }) => names);
  const called = new Set(names.flatMap((name) => stepCalled(name, steps) ?? []));
  return called.size === 1 ? [...called][0] : restated(title, steps);
}

/** A step is done with the last of the tasks that restate it. */
export const taskSigns: Rule<"task"> = (work, { steps, openTasks }) => {
  const step = work.status === "active" || work.status === "done" ? stepTitled(work.text, steps) : undefined;
  if (step === undefined) return [];
  const hasMore = [...openTasks].some(([title, other]) => other === step && title !== work.text);
  return [{ step, work, says: work.status === "done" && !hasMore ? "done" : "working" }];
};

export const wordSigns: Rule<"words"> = (work, { steps }) =>
  work.names
    .flatMap((name) => stepCalled(name, steps) ?? [])
    .map((step) => ({ step, work, says: work.done ? "done" : "working" }));

/** A commit rounds off the step that its subject names. One for an earlier step does not lead back there. */
export const commitSigns: Rule<"commit"> = (work, position) => {
  const step = stepTitled(work.text, position.steps);
  if (step === undefined) return [];
  return [{ step, work, says: hasSign(step, position) && step !== latestStep(position) ? "done" : "ready" }];
};
