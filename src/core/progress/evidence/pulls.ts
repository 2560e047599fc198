import { means, parsePullUrl } from "../../pulls/reference";
import type { Rule } from "./evidence";

/** A pull request rounds off the step that lists it, or the only step that was worked on since the one before. */
export const pullSigns: Rule<"pull"> = (work, { steps, signs }) => {
  const pull = parsePullUrl(work.url);
  const listing = steps.find(({ step }) => pull && step.pulls.some((mention) => means(mention, pull)));
  const since = signs.slice(signs.findLastIndex((sign) => sign.work.kind === "pull") + 1);
  const [only, other] = new Set(since.filter((sign) => sign.work.kind === "edit").map(({ step }) => step));
  const step = listing ?? (other === undefined ? only : undefined);
  if (step === undefined) return [];
  const isClosed = signs.findLast((sign) => sign.step === step)?.says === "done";
  return [{ step, work, says: isClosed ? "done" : "ready" }];
};
