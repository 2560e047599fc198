import { means, parsePullUrl } from "../../pulls/reference";
import type { Rule } from "./evidence";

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
