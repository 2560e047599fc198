import * as v from "valibot";

const CheckSchema = v.object({
  name: v.string(),
  url: v.nullable(v.string()),
  /** `held`: it runs only when a person lets it. */
  outcome: v.picklist(["passed", "failed", "cancelled", "held", "running"]),
});
export type Check = v.InferOutput<typeof CheckSchema>;

/** The forge's own verdict on merging now. */
const MergeabilitySchema = v.variant("kind", [
  v.object({ kind: v.picklist(["clear", "conflicts", "behind", "checking", "depends", "unknown"]) }),
  v.object({ kind: v.literal("blocked"), reason: v.string() }),
  /** The pull request may not be merged before a set time. Other obstacles may hide behind that. */
  v.object({ kind: v.literal("scheduled"), at: v.nullable(v.number()) }),
]);
export type Mergeability = v.InferOutput<typeof MergeabilitySchema>;

/** What a forge says of a pull request, in words that fit every forge. */
export const PullFactsSchema = v.object({
  /** Its address today, which is another once its repository is renamed. */
  url: v.string(),
  title: v.string(),
  state: v.picklist(["open", "merging", "merged", "closed"]),
  draft: v.boolean(),
  updatedAt: v.number(),
  /** When a check last reported, or 0. A check does not move `updatedAt`. */
  checkedAt: v.optional(v.number(), 0),
  baseBranch: v.string(),
  /** Null when the branch lives in a fork, where its name means nothing to this repository. */
  headBranch: v.nullable(v.string()),
  headCommit: v.string(),
  mergeability: MergeabilitySchema,
  autoMerge: v.boolean(),
  /** Both are true where the forge does not say. */
  youMayMerge: v.boolean(),
  youMayWrite: v.optional(v.boolean(), true),
  /** The latest run of each. */
  checks: v.array(CheckSchema),
  /** The forge would merge whatever the checks say. */
  checksOptional: v.boolean(),
  /** `count` is null where the forge only says that there are some. */
  openThreads: v.nullable(v.object({ count: v.nullable(v.number()) })),
  review: v.object({
    /** `by` is empty where the forge names nobody. */
    changesRequested: v.nullable(v.object({ by: v.array(v.string()) })),
    /** The reviewers who were asked and have not answered. */
    awaited: v.array(v.string()),
    awaitsYou: v.boolean(),
    approval: v.picklist(["given", "required", "optional"]),
  }),
});
export type PullFacts = v.InferOutput<typeof PullFactsSchema>;
