import type { Check } from "../checks/check";
import { Coverage, checkKey, covers } from "../checks/scope";
import type { SessionWork } from "../session/work";
import { codeChangesBy } from "./codeChanges";
import { stashedChecksIn } from "./stashes";

export { codeChangesBy, covers };

/** A check in the course of the work. */
export interface CheckRun extends Check {
  session: string;
  call: string;
  at: number;
  /** How often code was changed after it. With any, it is stale. */
  editsSince: number;
  /** It ran on the code as it was before the work, so it is neither a failure nor clears one. */
  isStashed?: true;
}

type MaybeStashed = Check & Pick<CheckRun, "isStashed">;

/** A hook may pass in silence, so a commit or push that goes through with its hooks on is a pass of one that failed. */
function hooksPassedBy(work: SessionWork, next: SessionWork | undefined, runs: readonly CheckRun[]): Check[] {
  if (work.kind !== "command" || /--no-verify|\bHUSKY=0|\bSKIP=|hooksPath| commit -\w*n\b/.test(work.text)) return [];
  const went = [next?.kind === "commit" && next.at === work.at && "git commit", work.pushed.length > 0 && "git push"];
  if (!went.some(Boolean)) return [];
  const hooks = new Map(
    runs.filter(({ source }) => source === "hook").map((run) => [`${run.command} ${run.kinds}`, run]),
  );
  return [...hooks.values()]
    .filter(({ command, outcome, call }) => outcome === "failed" && call !== work.call && went.includes(command))
    .map((run) => ({ ...run, outcome: "passed", failures: null }));
}

/** Every run, from all sources, the oldest first. */
export function checkRunsIn(work: readonly SessionWork[]): CheckRun[] {
  const runs: CheckRun[] = [];
  const stashed = stashedChecksIn(work);
  let changes = 0;
  for (const [index, one] of work.entries()) {
    // A command that removes files and then checks does so in that order, as a rule.
    changes += codeChangesBy(one);
    if (one.kind !== "command") continue;
    const placed = (check: Check): CheckRun => ({
      ...check,
      session: one.session,
      call: one.call,
      at: one.at,
      editsSince: -changes,
      ...(stashed.has(check) && { isStashed: true }),
    });
    runs.push(...one.checks.map(placed));
    runs.push(...hooksPassedBy(one, work[index + 1], runs).map(placed));
  }
  return runs.map((run) => ({ ...run, editsSince: run.editsSince + changes }));
}

/** The latest run of each distinct check of the agent's own. */
export function latestRuns<Run extends MaybeStashed>(runs: readonly Run[]): Run[] {
  const own = runs.filter(({ source, isStashed }) => source === "command" && !isStashed);
  return [...new Map(own.map((run) => [checkKey(run), run])).values()];
}

/** The failed runs after which neither the same check nor a wider one passed. Of one that failed again, only the last. */
export function unresolvedFailures<Run extends MaybeStashed>(runs: readonly Run[]): Run[] {
  const later = new Coverage();
  const unresolved: Run[] = [];
  for (const run of runs.toReversed()) {
    if (run.outcome === "unknown" || run.isStashed) continue;
    if (run.outcome === "failed" && !later.covers(run)) unresolved.push(run);
    later.add(run);
  }
  return unresolved.reverse();
}
