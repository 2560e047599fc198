import type { PlanWork } from "../progress/record";
import type { Check } from "./check";

/** A check in the course of the work. */
export interface CheckRun extends Check {
  session: string;
  call: string;
  at: number;
  /** How often code was changed after it. With any, it is stale. */
  editsSince: number;
}

/** Every run, from all sources, the oldest first. */
export function checkRunsIn(work: readonly PlanWork[]): CheckRun[] {
  const runs: CheckRun[] = [];
  let editsSince = 0;
  for (const one of work.toReversed()) {
    if (one.kind === "edit") editsSince++;
    if (one.kind !== "command") continue;
    const { session, call, at } = one;
    runs.push(...one.checks.toReversed().map((check) => ({ ...check, session, call, at, editsSince })));
  }
  return runs.reverse();
}

/** The latest run of each distinct check of the agent's own. */
export function latestRuns(runs: readonly CheckRun[]): CheckRun[] {
  const own = runs.filter(({ source }) => source === "command");
  return [...new Map(own.map((run) => [run.command, run])).values()];
}

/** Whether `later` checks all that `earlier` did, whatever came of either. */
export const covers = (later: Check, earlier: Check): boolean =>
  earlier.kinds.every((kind) => later.kinds.includes(kind)) && `${earlier.command} `.startsWith(`${later.command} `);

/** The failed runs after which neither the same check nor a wider one passed. Of one that failed again, only the last. */
export const unresolvedFailures = <Run extends Check>(runs: readonly Run[]): Run[] =>
  runs.filter(
    (run, index) =>
      run.outcome === "failed" &&
      !runs.slice(index + 1).some((later) => later.outcome !== "unknown" && covers(later, run)),
  );
