export const CHECK_KINDS = ["build", "lint", "test", "types"] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export const OUTCOMES = ["passed", "failed", "unknown"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Where a run was seen. Only the agent's own commands are listed as checks, and all count for findings. */
export const CHECK_SOURCES = ["command", "hook", "ci"] as const;

/** One run of a test, lint, type or build command. */
export interface Check {
  /** Without its pipes and redirections, such as `npm test -- upload`. */
  command: string;
  /** Where it ran, if that is known. */
  folder: string | null;
  kinds: CheckKind[];
  outcome: Outcome;
  /** Where the output gives a count. */
  failures: number | null;
  source: (typeof CHECK_SOURCES)[number];
  /** The output shows that no test ran, so the outcome is unknown whatever the exit status. */
  ranNoTest?: true;
  /** A later part of the same command may have changed files. */
  precedesWrite?: true;
}

/** Sums up several checks in one outcome. */
export const outcomeOf = (checks: readonly Pick<Check, "outcome">[]): Outcome =>
  (["failed", "unknown"] as const).find((outcome) => checks.some((check) => check.outcome === outcome)) ?? "passed";
