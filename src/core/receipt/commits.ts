import type { PlanWork } from "../progress/record";
import type { Commit } from "./receipt";

/** The commits that were made in a span. A push after it counts too. */
export function commitsIn(work: readonly PlanWork[], isInSpan: (work: PlanWork) => boolean): Commit[] {
  const pushedAt = work.findLast((one) => one.kind === "command" && one.pushed)?.at ?? Number.NEGATIVE_INFINITY;
  return work
    .filter((one) => one.kind === "commit")
    .filter(isInSpan)
    .map(({ sha, text, at }) => ({ sha, subject: text, pushed: at <= pushedAt, at }));
}
