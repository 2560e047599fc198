import { type ForgeOptions, type LoopbackForge, type Scenario, startLoopback } from "./loopback";

const PROJECT_ID = 7;
const VIEWER = { id: 1, username: "you", state: "active" };
const NOT_FOUND = { status: 404, body: { message: "404 Not found" } };
const ROUTE = /^\/api\/v4\/projects\/([^/]+)\/(merge_requests|pipelines)\/(\d+)(\/\w+)?(?:\?|$)/;
const PIPELINES = { passed: "success", failed: "failed", running: "running", cancelled: "canceled", manual: "manual" };
const VERDICTS = {
  requested: "unreviewed",
  yours: "unreviewed",
  changes: "requested_changes",
  again: "unreviewed",
  commented: "reviewed",
  approved: "approved",
};

const forkId = (path: string) => Buffer.from(path).reduce((sum, byte) => sum + byte, PROJECT_ID);

/** Like GitLab, names only the first obstacle, and ignores CI as a project does that requires no passing pipeline. */
function detailedMergeStatus({ state = "open", review = "approved", ...scenario }: Scenario) {
  const obstacles = {
    not_open: state !== "open",
    checking: scenario.merge === "checking",
    merge_time: scenario.mergeAfter,
    draft_status: scenario.draft,
    commits_status: scenario.empty,
    conflict: scenario.conflicts,
    need_rebase: scenario.behind,
    discussions_not_resolved: scenario.openThreads,
    requested_changes: review === "changes" || review === "again",
    not_approved: review !== "approved" && !scenario.approver,
    locked_paths: scenario.merge === "blocked",
  };
  return Object.entries(obstacles).find(([, applies]) => applies)?.[0] ?? "mergeable";
}

function reviewers({ review, reviewer = "reviewer" }: Scenario) {
  if (!review || review === "required") return [];
  return [{ user: review === "yours" ? VIEWER : { ...VIEWER, id: 2, username: reviewer }, state: VERDICTS[review] }];
}

/** As Community Edition gives them, with no count of those that are left. */
function approvals(scenario: Scenario) {
  const unasked = scenario.approver ? [{ user: { ...VIEWER, id: 3, username: scenario.approver } }] : [];
  const all = [...reviewers(scenario).filter(({ state }) => state === "approved"), ...unasked];
  return { approved: all.length > 0, approved_by: all.map(({ user }) => ({ user })) };
}

function mergeRequest(iid: number, scenario: Scenario, url: string) {
  const { state = "open", ci = "passed", merge, commit: sha = "a".repeat(40), access = "write" } = scenario;
  return {
    iid,
    project_id: PROJECT_ID,
    source_project_id: scenario.fork ? forkId(scenario.fork) : PROJECT_ID,
    target_project_id: PROJECT_ID,
    web_url: url,
    title: scenario.title,
    state: merge === "queued" ? "locked" : state === "open" ? "opened" : state,
    draft: scenario.draft ?? false,
    updated_at: new Date(scenario.updatedAt ?? 0).toISOString(),
    sha,
    diff_refs: { base_sha: scenario.empty ? sha : "0".repeat(40), head_sha: sha },
    merge_after: scenario.mergeAfter ?? null,
    source_branch: scenario.branch ?? `branch-${iid}`,
    target_branch: scenario.base ?? "main",
    has_conflicts: Boolean(scenario.conflicts || scenario.empty),
    blocking_discussions_resolved: !scenario.openThreads,
    detailed_merge_status: detailedMergeStatus(scenario),
    merge_when_pipeline_succeeds: merge === "auto",
    reviewers: reviewers(scenario).map(({ user }) => user),
    user: { can_merge: access === "write" },
    head_pipeline:
      ci === "none"
        ? null
        : {
            id: iid,
            project_id: PROJECT_ID,
            status: PIPELINES[ci],
            web_url: `${url}/pipelines`,
            updated_at: new Date(scenario.checkedAt ?? 0).toISOString(),
          },
    ...scenario.raw,
  };
}

function failedJobs({ ci, check = "test" }: Scenario, url: string) {
  const job = { status: "failed", web_url: `${url}/pipelines` };
  const tolerated = { ...job, name: "flaky", allow_failure: true };
  return ci === "failed" ? [{ ...job, name: check, allow_failure: false }, tolerated] : [];
}

/** Answers in the shapes that GitLab's REST API documents. A merge request's pipeline has its number. */
export function startGitLab(options: ForgeOptions = {}): Promise<LoopbackForge> {
  return startLoopback("gitlab", options, (request, repository) => {
    if (/^\/api\/v4\/user\??$/.test(request.path)) return { body: VIEWER };
    const names = [...repository.names, String(PROJECT_ID)];
    const { pathname, searchParams } = new URL(request.path, "http://loopback");
    const [, named = "", list] = /^\/api\/v4\/projects\/([^/]+)(\/merge_requests)?$/.exec(pathname) ?? [];
    if (named && !list) return { body: { id: forkId(decodeURIComponent(named)) } };
    if (list && names.includes(decodeURIComponent(named).toLowerCase())) {
      const all = [...repository.pulls].map(([iid, scenario]) => mergeRequest(iid, scenario, repository.urlOf(iid)));
      const matching = all.filter((one) =>
        ["state", "source_branch"].every((key) => one[key] === searchParams.get(key)),
      );
      return { body: matching.reverse().map(({ head_pipeline, ...listed }) => listed) };
    }
    const [, project = "", resource, number, part = ""] = ROUTE.exec(request.path) ?? [];
    const iid = Number(number);
    const scenario = repository.pulls.get(iid);
    if (!scenario || !names.includes(decodeURIComponent(project).toLowerCase())) return NOT_FOUND;
    const body = {
      merge_requests: mergeRequest(iid, scenario, repository.urlOf(iid)),
      "merge_requests/reviewers": reviewers(scenario),
      "merge_requests/approvals": approvals(scenario),
      "pipelines/jobs": failedJobs(scenario, repository.urlOf(iid)),
      "pipelines/bridges": [],
    }[`${resource}${part}`];
    return body ? { body } : NOT_FOUND;
  });
}
