import { buildClientSchema, type GraphQLSchema, graphql } from "graphql";
import { type ForgeOptions, type LoopbackForge, type Repository, type Scenario, startLoopback } from "./loopback";

// Named by a variable so that bundlers leave it out: it finds its files through `import.meta`, which CommonJS lacks.
const SCHEMA_PACKAGE: string = "@octokit/graphql-schema";
let published: Promise<GraphQLSchema> | undefined;

const RUNS = {
  passed: { rollup: "SUCCESS", status: "COMPLETED", conclusion: "SUCCESS" },
  failed: { rollup: "FAILURE", status: "COMPLETED", conclusion: "FAILURE" },
  cancelled: { rollup: "FAILURE", status: "COMPLETED", conclusion: "CANCELLED" },
  running: { rollup: "PENDING", status: "IN_PROGRESS", conclusion: null },
  manual: { rollup: "PENDING", status: "WAITING", conclusion: null },
};
const DECISIONS = {
  required: "REVIEW_REQUIRED",
  requested: "REVIEW_REQUIRED",
  yours: "REVIEW_REQUIRED",
  changes: "CHANGES_REQUESTED",
  again: "CHANGES_REQUESTED",
  commented: "REVIEW_REQUIRED",
  approved: "APPROVED",
};
const PERMISSIONS = { write: "WRITE", restricted: "WRITE", read: "READ" };
const WORKFLOW_RUN = { event: "pull_request", workflow: { name: "CI" } };

const connection = (nodes: unknown[]) => ({ totalCount: nodes.length, nodes });
const notFound = (what: string) => Object.assign(new Error(`Could not resolve to a ${what}.`), { type: "NOT_FOUND" });
const outOfResources = () => {
  throw Object.assign(new Error("Resource limits for this query exceeded."), { type: "RESOURCE_LIMITS_EXCEEDED" });
};

function rollup({ ci = "passed", check = "test", checkedAt = 0 }: Scenario, url: string) {
  if (ci === "none") return null;
  const run = (outcome: object, startedAt: string) => ({
    __typename: "CheckRun",
    name: check,
    detailsUrl: `${url}/checks`,
    checkSuite: { workflowRun: WORKFLOW_RUN },
    startedAt,
    completedAt: new Date(checkedAt).toISOString(),
    ...outcome,
  });
  // GitHub lists superseded runs too, so every check here failed once before.
  const runs = [run(RUNS[ci], "2026-01-01T10:00:00Z"), run(RUNS.failed, "2026-01-01T09:00:00Z")];
  return { state: RUNS[ci].rollup, contexts: connection(runs) };
}

/** A held workflow has a suite but no runs, so the rollup omits it. */
function checkSuites({ ci = "passed", heldWorkflow: name }: Scenario) {
  const held = { conclusion: "ACTION_REQUIRED", workflowRun: { ...WORKFLOW_RUN, workflow: { name } } };
  const started = ci === "none" ? [] : [{ conclusion: RUNS[ci].conclusion, workflowRun: WORKFLOW_RUN }];
  return connection(name ? [...started, held] : started);
}

function mergeStateStatus({ conflicts, behind, merge, review = "approved", approver, ci = "passed" }: Scenario) {
  if (merge === "checking") return "UNKNOWN";
  if (conflicts) return "DIRTY";
  if (behind) return "BEHIND";
  const unapproved = review !== "approved" && !approver;
  return merge === "blocked" || unapproved || (ci !== "passed" && ci !== "none") ? "BLOCKED" : "CLEAN";
}

function pullRequest(number: number, repository: Repository) {
  const scenario = repository.pulls.get(number);
  if (!scenario) throw notFound(`PullRequest with the number of ${number}`);
  const { review, merge, approver, reviewerType = "User" } = scenario;
  const reviewer = { __typename: reviewerType, login: review === "yours" ? "you" : (scenario.reviewer ?? "reviewer") };
  const reviewed = review === "changes" || review === "again" || review === "approved";
  const asked = review === "requested" || review === "again" || review === "yours";
  const reviews = [
    ...(reviewed ? [{ state: DECISIONS[review], author: reviewer }] : []),
    ...(approver ? [{ state: "APPROVED", author: { __typename: "User", login: approver } }] : []),
  ];
  const commit = { statusCheckRollup: rollup(scenario, repository.urlOf(number)), checkSuites: checkSuites(scenario) };
  return {
    url: repository.urlOf(number),
    title: scenario.title,
    state: (scenario.state ?? "open").toUpperCase(),
    isDraft: scenario.draft ?? false,
    updatedAt: new Date(scenario.updatedAt ?? 0).toISOString(),
    isCrossRepository: scenario.fork !== undefined,
    headRepositoryOwner: { __typename: "User", login: (scenario.fork ?? repository.names[0]).split("/")[0] },
    baseRefName: scenario.base ?? "main",
    baseRef: { refUpdateRule: scenario.access === "restricted" ? { viewerCanPush: false } : null },
    headRefName: scenario.branch ?? `branch-${number}`,
    headRefOid: scenario.commit ?? "a".repeat(40),
    mergeable: merge === "checking" ? "UNKNOWN" : scenario.conflicts ? "CONFLICTING" : "MERGEABLE",
    mergeStateStatus: mergeStateStatus(scenario),
    reviewDecision: approver ? "APPROVED" : review ? DECISIONS[review] : null,
    autoMergeRequest: merge === "auto" ? { enabledAt: "2026-01-01T10:00:00Z" } : null,
    mergeQueueEntry: merge === "queued" ? { state: "QUEUED" } : null,
    viewerLatestReviewRequest: review === "yours" ? { id: "RR_1" } : null,
    latestOpinionatedReviews: connection(reviews),
    reviewRequests: connection(asked ? [{ requestedReviewer: reviewer }] : []),
    reviewThreads: connection(Array(scenario.openThreads ?? 0).fill({ isResolved: false, isOutdated: false })),
    commits: connection([{ commit }]),
    ...scenario.raw,
  };
}

/** GraphQL has a limit of its own, beside that of REST. */
function rateLimits() {
  const reset = Math.floor(Date.now() / 1000) + 3600;
  const core = { limit: 5000, used: 0, remaining: 5000, reset };
  const resources = { core, graphql: { ...core, used: 10, remaining: 4990 } };
  return { headers: { "x-oauth-scopes": "read:org, repo" }, body: { resources, rate: core } };
}

/** Executes each query against GitHub's published schema, so a wrong field fails here as it would there. */
export async function startGitHub(options: ForgeOptions = {}): Promise<LoopbackForge> {
  published ??= import(SCHEMA_PACKAGE).then(({ schema }) => buildClientSchema(schema.json, { assumeValid: true }));
  const schema = await published;
  return startLoopback("github", options, async (request, repository) => {
    if (request.path === "/api/v3/rate_limit") return rateLimits();
    if (request.path !== "/api/graphql") return { status: 404, body: { message: "Not Found" } };
    const { query, variables } = JSON.parse(request.body);
    let weight = 0;
    const weighed = (number: number) => {
      weight += repository.pulls.get(number)?.weight ?? 0;
      return { ...pullRequest(number, repository), ...(weight > 1 && { latestOpinionatedReviews: outOfResources }) };
    };
    const rootValue = {
      repository: ({ owner, name }: { owner: string; name: string }, _: unknown, { path }) => {
        if (!repository.names.includes(`${owner}/${name}`.toLowerCase())) throw notFound("Repository");
        // The permission is the repository's, but a scenario gives it: that of the number which this alias asks for.
        const { access = "write" } = repository.pulls.get(variables[path.key.replace("p", "n")]) ?? {};
        return {
          viewerPermission: PERMISSIONS[access],
          pullRequest: ({ number }: { number: number }) => weighed(number),
          pullRequests: ({ headRefName, states }: { headRefName: string; states: string[] }) =>
            connection(
              [...repository.pulls.keys()]
                .map((number) => pullRequest(number, repository))
                .filter((pull) => pull.headRefName === headRefName && states.includes(pull.state))
                .reverse(),
            ),
        };
      },
    };
    const { data, errors } = await graphql({ schema, source: query, variableValues: variables, rootValue });
    return { body: { data, errors: errors?.map((error) => ({ ...error.toJSON(), ...error.originalError })) } };
  });
}
