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
const MERGE_STATES = new Map<string, Exclude<Mergeability["kind"], "blocked" | "scheduled">>([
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

/** The statuses that only an approval ends. A request for changes stands until its author approves or withdraws it. */
const NEEDS_APPROVAL = ["not_approved", "code_owners_approval", "requested_changes"];

function mergeability(request: MergeRequest): Mergeability {
  const { has_conflicts, detailed_merge_status: status, diff_refs: refs } = request;
  // `has_conflicts` is true with nothing to merge, too. In a draft, only the commits tell that.
  const isEmpty = has_conflicts && Boolean(refs?.head_sha) && refs?.head_sha === refs?.base_sha;
  if (status === "commits_status" || isEmpty) return { kind: "blocked", reason: "no commits, or a branch is missing" };
  // The status names only the first obstacle, so a draft would hide a conflict.
  if (has_conflicts) return { kind: "conflicts" };
  if (!status) return { kind: "unknown" };
  if (status === "merge_time") return { kind: "scheduled", at: Date.parse(request.merge_after ?? "") || null };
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

function review({ request, reviews, approvals, viewer }: MergeRequestDetails): PullFacts["review"] {
  const status = request.detailed_merge_status;
  const whoSaid = (verdict: string): string[] =>
    reviews.filter(({ state }) => state === verdict).map(({ user }) => user.username);
  const objectors = whoSaid("requested_changes");
  const approvers = [...whoSaid("approved"), ...(approvals?.approved_by.map(({ user }) => user.username) ?? [])];
  const answered = [...objectors, ...approvers, ...whoSaid("reviewed")];
  const awaited = request.reviewers.map(({ username }) => username).filter((name) => !answered.includes(name));
  // Asking an objector again resets their state, but not the status. The move is then theirs.
  const askedAgain = reviews.length > 0 && awaited.length > 0;
  const objected = objectors.length > 0 || (status === "requested_changes" && !askedAgain);
  const required = NEEDS_APPROVAL.includes(status ?? "") || (approvals?.approvals_left ?? 0) > 0;
  return {
    changesRequested: objected ? { by: objectors } : null,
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
    checkedAt: Date.parse(request.head_pipeline?.updated_at ?? "") || 0,
    baseBranch: request.target_branch,
    headBranch: request.source_project_id === request.target_project_id ? request.source_branch : null,
    headCommit: request.sha,
    mergeability: mergeability(request),
    autoMerge: request.merge_when_pipeline_succeeds,
    youMayMerge: request.user?.can_merge ?? true,
    youMayWrite: true,
    checks: checks(details),
    checksOptional: false,
    // GitLab reports this only where the project requires resolved threads.
    openThreads: request.blocking_discussions_resolved ? null : { count: null },
    review: review(details),
  };
}
