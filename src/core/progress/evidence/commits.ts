import { hasSign, latestStep, type Rule } from "./sign";
import { stepTitled } from "./tasks";

/** A commit rounds off the step that its subject names. One for an earlier step does not lead back there. */
export const commitSigns: Rule<"commit"> = (work, position) => {
  const step = stepTitled(work.text, position.steps);
  if (step === undefined) return [];
  return [{ step, work, says: hasSign(step, position) && step !== latestStep(position) ? "done" : "ready" }];
};
