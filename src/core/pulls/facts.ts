export interface Check {
  name: string;
  url: string | null;
  /** `held`: it runs only when a person lets it. */
  outcome: "passed" | "failed" | "cancelled" | "held" | "running";
}

/** The forge's own verdict on merging now. */
export type Mergeability =
  { kind: "clear" | "conflicts" | "behind" | "checking" | "depends" | "unknown" } | { kind: "blocked"; reason: string };

/** What a forge says of a pull request, in words that fit every forge. */
export interface PullFacts {
  title: string;
  state: "open" | "merging" | "merged" | "closed";
  draft: boolean;
  updatedAt: number;
  baseBranch: string;
  /** Null when the branch lives in a fork, where its name means nothing to this repository. */
  headBranch: string | null;
  headCommit: string;
  mergeability: Mergeability;
  autoMerge: boolean;
  youMayMerge: boolean;
  /** The latest run of each. */
  checks: Check[];
  /** The forge would merge whatever the checks say. */
  checksOptional: boolean;
  /** `count` is null where the forge only says that there are some. */
  openThreads: { count: number | null } | null;
  review: {
    /** `by` is empty where the forge names nobody. */
    changesRequested: { by: string[] } | null;
    /** Those who were asked and have not answered. */
    awaited: string[];
    awaitsYou: boolean;
    approval: "given" | "required" | "optional";
  };
}
