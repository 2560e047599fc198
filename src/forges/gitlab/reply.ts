import * as v from "valibot";

export const User = v.object({ username: v.string() });

const Pipeline = v.object({
  id: v.number(),
  project_id: v.number(),
  status: v.string(),
  sha: v.nullish(v.string()),
  ref: v.nullish(v.string()),
  updated_at: v.nullish(v.string()),
  web_url: v.nullish(v.string(), null),
});
export type Pipeline = v.InferOutput<typeof Pipeline>;

export const MergeRequest = v.object({
  web_url: v.string(),
  title: v.string(),
  state: v.picklist(["opened", "locked", "merged", "closed"]),
  draft: v.optional(v.boolean(), false),
  updated_at: v.string(),
  sha: v.nullish(v.string(), ""),
  source_branch: v.string(),
  target_branch: v.string(),
  source_project_id: v.nullish(v.number()),
  target_project_id: v.nullish(v.number()),
  detailed_merge_status: v.nullish(v.string()),
  merge_after: v.nullish(v.string()),
  diff_refs: v.nullish(v.object({ base_sha: v.nullish(v.string()), head_sha: v.nullish(v.string()) })),
  has_conflicts: v.nullish(v.boolean(), false),
  blocking_discussions_resolved: v.nullish(v.boolean(), true),
  merge_when_pipeline_succeeds: v.nullish(v.boolean(), false),
  reviewers: v.nullish(v.array(User), []),
  user: v.nullish(v.object({ can_merge: v.boolean() })),
  /** Absent when the user may not read pipelines. */
  head_pipeline: v.nullish(Pipeline),
});
export type MergeRequest = v.InferOutput<typeof MergeRequest>;

export const Listed = v.array(v.pick(MergeRequest, ["web_url", "source_project_id", "target_project_id"]));

export const Project = v.object({ id: v.number() });

export const Reviews = v.array(v.object({ user: User, state: v.string() }));

/** Its `approved` is no guide: some editions say true when no approval is required. */
export const Approvals = v.object({
  approved_by: v.nullish(v.array(v.object({ user: User })), []),
  approvals_left: v.nullish(v.number(), 0),
});

export const Jobs = v.array(
  v.object({ name: v.string(), allow_failure: v.optional(v.boolean()), web_url: v.nullish(v.string(), null) }),
);

/** A merge request, with what further requests told about it. */
export interface MergeRequestDetails {
  request: MergeRequest;
  reviews: v.InferOutput<typeof Reviews>;
  approvals: v.InferOutput<typeof Approvals> | null;
  failedJobs: v.InferOutput<typeof Jobs>;
  /** The token's owner, where that matters and is known. */
  viewer: string | null;
}
