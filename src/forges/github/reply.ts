import * as v from "valibot";

const text = v.nullish(v.string());
const user = v.nullish(v.object({ login: text }));

/** A connection's items. Those that the token may not read arrive as null, and are left out. */
function nodes<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return v.pipe(
    // A list that GitHub failed to fill is null. To read it as empty would hide an objection or a thread.
    v.object({ nodes: v.array(v.nullable(item)) }),
    v.transform((connection) => connection.nodes.filter((node) => node !== null)),
  );
}

const WorkflowRun = v.nullish(v.object({ event: text, workflow: v.object({ name: v.string() }) }));
const CheckSuite = v.object({ conclusion: text, workflowRun: WorkflowRun });
export type CheckSuite = v.InferOutput<typeof CheckSuite>;

const CheckRun = v.object({
  name: v.string(),
  status: v.string(),
  conclusion: text,
  detailsUrl: text,
  startedAt: text,
  completedAt: text,
  checkSuite: v.nullish(v.object({ workflowRun: WorkflowRun })),
});
const StatusContext = v.object({ context: v.string(), state: v.string(), targetUrl: text, createdAt: text });

const Rollup = v.object({
  state: v.string(),
  contexts: v.object({
    totalCount: v.number(),
    nodes: v.nullish(v.array(v.nullable(v.union([CheckRun, StatusContext]))), []),
  }),
});
export type Rollup = v.InferOutput<typeof Rollup>;

const Commit = v.object({
  statusCheckRollup: v.nullable(Rollup),
  /** A token that may not read checks gets none. */
  checkSuites: v.fallback(nodes(CheckSuite), []),
});

const PullRequest = v.object({
  url: v.string(),
  title: v.string(),
  state: v.picklist(["OPEN", "MERGED", "CLOSED"]),
  isDraft: v.boolean(),
  updatedAt: v.string(),
  mergeable: v.string(),
  mergeStateStatus: text,
  mergeQueueEntry: v.nullish(v.object({ state: v.string() })),
  reviewDecision: text,
  baseRefName: v.string(),
  baseRef: v.nullish(v.object({ refUpdateRule: v.nullish(v.object({ viewerCanPush: v.boolean() })) })),
  headRefName: v.string(),
  headRefOid: v.string(),
  isCrossRepository: v.boolean(),
  autoMergeRequest: v.nullable(v.object({})),
  viewerLatestReviewRequest: v.nullable(v.object({})),
  latestOpinionatedReviews: nodes(v.object({ state: v.string(), author: user })),
  reviewRequests: nodes(v.object({ requestedReviewer: user })),
  reviewThreads: nodes(v.object({ isResolved: v.boolean(), isOutdated: v.boolean() })),
  commits: nodes(v.object({ commit: Commit })),
});
export type PullRequest = v.InferOutput<typeof PullRequest>;

export const Repository = v.object({ viewerPermission: text, pullRequest: PullRequest });
export type Repository = v.InferOutput<typeof Repository>;

export const BranchPulls = v.object({
  pullRequests: nodes(v.object({ url: v.string(), isCrossRepository: v.boolean(), headRepositoryOwner: user })),
});

const ReplyHeaders = v.record(v.string(), v.union([v.string(), v.number()]));

/** What Octokit throws for a reply with `errors`. The pull requests that did resolve are in `data`. */
export const PartialReply = v.object({
  data: v.nullish(v.record(v.string(), v.unknown())),
  errors: v.array(v.object({ type: text, message: v.string(), path: v.nullish(v.array(v.unknown())) })),
  headers: ReplyHeaders,
});
export type PartialReply = v.InferOutput<typeof PartialReply>;

/** What Octokit throws for an HTTP error. With no reply at all it invents status 500, but has no `response`. */
export const Refusal = v.object({
  message: v.string(),
  response: v.object({ status: v.number(), headers: ReplyHeaders }),
});
