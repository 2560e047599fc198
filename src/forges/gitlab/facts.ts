import type { Check, Mergeability, PullFacts } from "../../core/pulls/facts";
import type { MergeRequest, MergeRequestDetails } from "./reply";

const STATES = { opened: "open", locked: "merging", merged: "merged", closed: "closed" } as const;

/** By a pipeline's status. Any other word means unfinished. */
const OUTCOMES = new Map<string, Check["outcome"]>([
  ["success", "passed"],
  ["skipped", "passed"],
  ["failed", "failed"],
  ["canceled", "cancelled"],
  ["manual", "held"],
]);

/** By `detailed_merge_status`. Any other word, known or new, is an obstacle. */
const MERGE_STATES = new Map<string, Exclude<Mergeability["kind"], "blocked">>([
  ["mergeable", "clear"],
  ["conflict", "conflicts"],
  ["broken_status", "conflicts"],
  ["need_rebase", "behind"],
  ["merge_request_blocked", "depends"],
  ["blocked_status", "depends"],
  ["unchecked", "checking"],
  ["checking", "checking"],
  ["preparing", "checking"],
  ["approvals_syncing", "checking"],
]);

function mergeability({ has_conflicts, detailed_merge_status: status }: MergeRequest): Mergeability {
  // The status names only the first obstacle, so a draft would hide a conflict.
  if (has_conflicts) return { kind: "conflicts" };
  if (!status) return { kind: "unknown" };
  const kind = MERGE_STATES.get(status);
  return kind ? { kind } : { kind: "blocked", reason: status.replaceAll("_", " ") };
}

function checks({ request, failedJobs }: MergeRequestDetails): Check[] {
  const failed = failedJobs.filter((job) => !job.allow_failure);
  if (failed.length > 0) return failed.map(({ name, web_url: url }) => ({ name, url, outcome: "failed" }));
  const pipeline = request.head_pipeline;
  if (!pipeline && request.detailed_merge_status !== "ci_still_running") return [];
  const outcome = OUTCOMES.get(pipeline?.status ?? "") ?? "running";
  const stillRunning = outcome === "passed" && request.detailed_merge_status === "ci_still_running";
  return [{ name: "pipeline", url: pipeline?.web_url ?? null, outcome: stillRunning ? "running" : outcome }];
}

function review({ request, reviews, viewer }: MergeRequestDetails): PullFacts["review"] {
  const status = request.detailed_merge_status;
  const whoSaid = (verdict: string): string[] =>
    reviews.filter(({ state }) => state === verdict).map(({ user }) => user.username);
  const objectors = whoSaid("requested_changes");
  const approvers = whoSaid("approved");
  const awaited = request.reviewers
    .map(({ username }) => username)
    .filter((name) => !objectors.includes(name) && !approvers.includes(name));
  const required = status === "not_approved" || status === "code_owners_approval";
  return {
    changesRequested: objectors.length > 0 || status === "requested_changes" ? { by: objectors } : null,
    awaited,
    awaitsYou: viewer !== null && awaited.includes(viewer),
    approval: required ? "required" : approvers.length > 0 ? "given" : "optional",
  };
}

export function factsOf(details: MergeRequestDetails): PullFacts {
  const { request } = details;
  return {
    url: request.web_url,
    title: request.title,
    state: STATES[request.state],
    draft: request.draft,
    updatedAt: Date.parse(request.updated_at),
    baseBranch: request.target_branch,
    headBranch: request.source_project_id === request.target_project_id ? request.source_branch : null,
    headCommit: request.sha,
    mergeability: mergeability(request),
    autoMerge: request.merge_when_pipeline_succeeds,
    youMayMerge: request.user?.can_merge ?? true,
    checks: checks(details),
    checksOptional: false,
    // GitLab reports this only where the project requires resolved threads.
    openThreads: request.blocking_discussions_resolved ? null : { count: null },
    review: review(details),
  };
}
