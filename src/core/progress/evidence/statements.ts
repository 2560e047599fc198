// The evidence in what the agent states of its work: its tasks, its words, its commits and its pull requests.

import { stepsNamedIn } from "../../language/claims";
import { means, parsePullUrl } from "../../pulls/reference";
import { hasEvidence, latestStep, type Rule } from "./evidence";
import { restated } from "./likeness";
import { type IndexedStep, stepCalled } from "./stepIndex";

/** The step that a task's title or a commit's subject names by its label, or else restates. */
export function stepTitled(title: string, steps: readonly IndexedStep[]): IndexedStep | undefined {
  const names = stepsNamedIn(title.toLowerCase()).flatMap(({ names }) => names);
  const called = new Set(names.flatMap((name) => stepCalled(name, steps) ?? []));
  return called.size === 1 ? [...called][0] : restated(title, steps);
}

/** A step is done with the last of the tasks that restate it. */
export const taskEvidence: Rule<"task"> = (work, { steps, openTasks }) => {
  const step = work.status === "active" || work.status === "done" ? stepTitled(work.text, steps) : undefined;
  if (step === undefined) return [];
  const hasMore = [...openTasks].some(([title, other]) => other === step && title !== work.text);
  return [{ step, work, says: work.status === "done" && !hasMore ? "done" : "working" }];
};

const WHOLE_PLAN = /^execute:|^(?:execute|implement|carry out) (?:the )?plan\b/i;

/** A subagent's description may also restate its step, which is ready once the subagent has returned, or give it all. */
export const wordsEvidence: Rule<"words"> = (work, { steps }) => {
  const called = work.names.flatMap((name) => stepCalled(name, steps) ?? []);
  if (work.delegated && called.length === 0 && WHOLE_PLAN.test(work.text))
    return steps.toReversed().map((step) => ({ step, work, says: "working" }));
  const meant = work.delegated && called.length === 0 ? [restated(work.text, steps) ?? []].flat() : called;
  const says = work.done ? "done" : work.delegated === "returned" ? "ready" : "working";
  return meant.map((step) => ({ step, work, says }));
};

/** A commit completes the step that its subject names. One for an earlier step does not lead back there. */
export const commitEvidence: Rule<"commit"> = (work, state) => {
  const step = stepTitled(work.text, state.steps);
  if (step === undefined) return [];
  return [{ step, work, says: hasEvidence(step, state) && step !== latestStep(state) ? "done" : "ready" }];
};

/** A pull request completes the step that lists it, or the only step that was worked on since the one before. */
export const pullEvidence: Rule<"pull"> = (work, { steps, evidence }) => {
  const pull = parsePullUrl(work.url);
  const listing = steps.find(({ step }) => pull && step.pulls.some((mention) => means(mention, pull)));
  const since = evidence.slice(evidence.findLastIndex((piece) => piece.work.kind === "pull") + 1);
  const [only, other] = new Set(since.filter((piece) => piece.work.kind === "edit").map(({ step }) => step));
  const step = listing ?? (other === undefined ? only : undefined);
  if (step === undefined) return [];
  const isClosed = evidence.findLast((piece) => piece.step === step)?.says === "done";
  return [{ step, work, says: isClosed ? "done" : "ready" }];
};
