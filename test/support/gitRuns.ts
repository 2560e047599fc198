import { existsSync, readFileSync } from "node:fs";

/** The command line of each run of git, from the file that `GIT_TRACE2` named. */
export const gitRunsIn = (trace) =>
  (existsSync(trace) ? readFileSync(trace, "utf8") : "").match(/(?<= start ).*/g) ?? [];
