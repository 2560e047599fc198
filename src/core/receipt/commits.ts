import type { PlanWork } from "../progress/record";
import type { WorkOf } from "../work/work";
import type { Commit } from "./receipt";

function withoutAmended<One extends WorkOf<"commit">>(commits: readonly One[]): One[] {
  const kept: One[] = [];
  for (const commit of commits) {
    const { branch, amends } = commit;
    const amended = amends ? kept.findLastIndex((one) => (one.branch ?? branch) === (branch ?? one.branch)) : -1;
    if (amended !== -1) kept.splice(amended, 1);
    kept.push(commit);
  }
  return kept;
}

/** The commits that were made in a span. A push after the span counts too. */
export function commitsIn(work: readonly PlanWork[], isInSpan: (work: PlanWork) => boolean): Commit[] {
  const pushes = work.filter((one) => one.kind === "command").filter(({ pushed }) => pushed.length > 0);
  const isPushed = ({ at, branch }: WorkOf<"commit">): boolean =>
    pushes.some((push) => push.at >= at && push.pushed.some((name) => name === "HEAD" || name === (branch ?? name)));
  return withoutAmended(work.filter((one) => one.kind === "commit"))
    .filter(isInSpan)
    .map((commit) => ({ sha: commit.sha, subject: commit.text, pushed: isPushed(commit), at: commit.at }));
}
