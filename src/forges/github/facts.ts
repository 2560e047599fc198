import type { Check, Mergeability, PullFacts } from "../../core/pulls/facts";
import type { CheckSuite, PullRequest, Repository, Rollup } from "./reply";

/** By a run's conclusion or status, or a commit status's state. Any other word means unfinished. */
const OUTCOMES: Record<string, Check["outcome"]> = {
  SUCCESS: "passed",
  NEUTRAL: "passed",
  SKIPPED: "passed",
  FAILURE: "failed",
  ERROR: "failed",
  TIMED_OUT: "failed",
  STARTUP_FAILURE: "failed",
  CANCELLED: "cancelled",
  STALE: "cancelled",
  ACTION_REQUIRED: "held",
  WAITING: "held",
};
const MERGE_STATES: Record<string, Mergeability> = {
  CLEAN: { kind: "clear" },
  HAS_HOOKS: { kind: "clear" },
  UNSTABLE: { kind: "clear" },
  BEHIND: { kind: "behind" },
  UNKNOWN: { kind: "checking" },
  BLOCKED: { kind: "blocked", reason: "a branch rule is not met" },
};
const STATES = { OPEN: "open", MERGED: "merged", CLOSED: "closed" } as const;
const READ_ONLY = ["READ", "TRIAGE"];

type Context = NonNullable<Rollup["contexts"]["nodes"][number]>;

const check = (name: string, word: string, url?: string | null): Check => ({
  name,
  url: url ?? null,
  outcome: OUTCOMES[word] ?? "running",
});

function runOf(context: Context): { key: string; started: number; check: Check } {
  // A run that has not started is the newest.
  const time = (iso?: string | null): number => (iso ? Date.parse(iso) : Number.MAX_SAFE_INTEGER);
  if ("context" in context) {
    const { context: name, state, targetUrl, createdAt } = context;
    return { key: JSON.stringify([name]), started: time(createdAt), check: check(name, state, targetUrl) };
  }
  const workflowRun = context.checkSuite?.workflowRun;
  return {
    key: JSON.stringify([context.name, workflowRun?.workflow.name, workflowRun?.event]),
    started: time(context.startedAt),
    check: check(context.name, context.conclusion ?? context.status, context.detailsUrl),
  };
}

/** GitHub lists superseded runs too, which would keep a fixed check red. */
function latestChecks({ state, contexts }: Rollup): Check[] {
  const runs = contexts.nodes.flatMap((node) => (node ? runOf(node) : [])).sort((a, b) => a.started - b.started);
  const checks = [...new Map(runs.map((run) => [run.key, run.check])).values()];
  const overall = check("unlisted checks", state);
  const explained = runs.length >= contexts.totalCount || checks.some(({ outcome }) => outcome === overall.outcome);
  return explained ? checks : [...checks, overall];
}

/** A fork's workflow that awaits approval has no runs yet, so only its suite shows it. */
function heldWorkflows(suites: readonly CheckSuite[], pullUrl: string): Check[] {
  const latest = new Map(suites.map((suite) => [JSON.stringify(suite.workflowRun), suite]));
  return [...latest.values()].flatMap(({ conclusion, workflowRun }) =>
    conclusion === "ACTION_REQUIRED" && workflowRun ? check(workflowRun.workflow.name, conclusion, pullUrl) : [],
  );
}

function checks({ commits, url }: PullRequest): Check[] {
  const { statusCheckRollup: rollup, checkSuites = [] } = commits[0]?.commit ?? {};
  return [...(rollup ? latestChecks(rollup) : []), ...heldWorkflows(checkSuites, url)];
}

function checkedAt({ commits }: PullRequest): number {
  const contexts = commits[0]?.commit.statusCheckRollup?.contexts.nodes ?? [];
  const times = contexts.map((node) => node && ("context" in node ? node.createdAt : node.completedAt));
  return Math.max(0, ...times.map((time) => Date.parse(time ?? "") || 0));
}

function mergeability({ mergeable, mergeStateStatus, mergeQueueEntry }: PullRequest): Mergeability {
  if (mergeable === "CONFLICTING" || mergeStateStatus === "DIRTY") return { kind: "conflicts" };
  if (mergeable === "UNKNOWN" && mergeStateStatus !== "BEHIND") return { kind: "checking" };
  if (mergeQueueEntry?.state === "UNMERGEABLE") return { kind: "blocked", reason: "the merge queue cannot merge it" };
  return MERGE_STATES[mergeStateStatus ?? ""] ?? { kind: "unknown" };
}

function review(pull: PullRequest): PullFacts["review"] {
  // A team's name would need the `read:org` scope, and a token without it would lose the whole query.
  const awaited = pull.reviewRequests.map(({ requestedReviewer }) => requestedReviewer?.login ?? "a team");
  const whoSaid = (verdict: string): string[] =>
    pull.latestOpinionatedReviews
      .filter(({ state }) => state === verdict)
      .map(({ author }) => author?.login ?? "ghost");
  const objectors = whoSaid("CHANGES_REQUESTED");
  // An objection outlives its fix. Once its author is asked again, the move is theirs.
  const by = objectors.filter((login) => !awaited.includes(login));
  const objected = objectors.length > 0 ? by.length > 0 : pull.reviewDecision === "CHANGES_REQUESTED";
  const approved = pull.reviewDecision
    ? pull.reviewDecision === "APPROVED"
    : whoSaid("APPROVED").length > 0 && objectors.length === 0;
  return {
    changesRequested: objected ? { by } : null,
    awaited: [...new Set(awaited)],
    awaitsYou: pull.viewerLatestReviewRequest !== null,
    approval: approved ? "given" : pull.reviewDecision === "REVIEW_REQUIRED" ? "required" : "optional",
  };
}

export function factsOf({ pullRequest: pull, viewerPermission }: Repository): PullFacts {
  // A GitHub App's token has no permission to tell.
  const mayWrite = !READ_ONLY.includes(viewerPermission ?? "");
  const queued = pull.state === "OPEN" && pull.mergeQueueEntry && pull.mergeQueueEntry.state !== "UNMERGEABLE";
  // An outdated thread was probably dealt with, but a rule that requires resolved threads still counts it.
  const threads = pull.reviewThreads.filter(
    ({ isResolved, isOutdated }) => !isResolved && (!isOutdated || pull.mergeStateStatus === "BLOCKED"),
  );
  return {
    url: pull.url,
    title: pull.title,
    state: queued ? "merging" : STATES[pull.state],
    draft: pull.isDraft,
    updatedAt: Date.parse(pull.updatedAt),
    checkedAt: checkedAt(pull),
    baseBranch: pull.baseRefName,
    headBranch: pull.isCrossRepository ? null : pull.headRefName,
    headCommit: pull.headRefOid,
    mergeability: mergeability(pull),
    autoMerge: pull.autoMergeRequest !== null,
    youMayMerge: mayWrite && (pull.baseRef?.refUpdateRule?.viewerCanPush ?? true),
    youMayWrite: mayWrite,
    checks: checks(pull),
    checksOptional: pull.mergeStateStatus === "UNSTABLE",
    openThreads: threads.length > 0 ? { count: threads.length } : null,
    review: review(pull),
  };
}
