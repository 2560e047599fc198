import * as v from "valibot";
import { Jobs } from "./gitlab/reply";

/** What earlier polls with one token found out, which saves requests in later ones. */
export const ConnectionCacheSchema = v.object({
  /** Until then, only the reserve is left of the rate limit. */
  reservedUntil: v.optional(v.number(), 0),
  /** GitHub: when the server last refused a field as unknown. */
  oldSchemaAt: v.optional(v.number()),
  /** GitLab: the token's owner, or null if it may not be read. */
  viewer: v.optional(v.nullable(v.string())),
  /** GitLab: by merge request, its pipeline on a merge commit, and the head commit with which that was first seen. */
  mergePipelines: v.optional(v.record(v.string(), v.object({ id: v.number(), head: v.string() })), () => ({})),
  /** GitLab: by merge request, the jobs of its failed pipeline. */
  failedJobs: v.optional(v.record(v.string(), v.object({ run: v.string(), jobs: Jobs })), () => ({})),
});
export type ConnectionCache = v.InferOutput<typeof ConnectionCacheSchema>;
