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
  approved: "APPROVED",
};

const connection = (nodes: unknown[]) => ({ totalCount: nodes.length, nodes });
const notFound = (what: string) => Object.assign(new Error(`Could not resolve to a ${what}.`), { type: "NOT_FOUND" });

function rollup({ ci = "passed", check = "test" }: Scenario, url: string) {
  if (ci === "none") return null;
  const run = (outcome: object, startedAt: string) => ({
    __typename: "CheckRun",
    name: check,
    detailsUrl: `${url}/checks`,
    checkSuite: { workflowRun: { event: "pull_request", workflow: { name: "CI" } } },
    startedAt,
    ...outcome,
  });
  // GitHub lists superseded runs too, so every check here failed once before.
  const runs = [run(RUNS[ci], "2026-01-01T10:00:00Z"), run(RUNS.failed, "2026-01-01T09:00:00Z")];
  return { state: RUNS[ci].rollup, contexts: connection(runs) };
}

function mergeStateStatus({ conflicts, behind, merge, review = "approved", ci = "passed" }: Scenario) {
  if (merge === "checking") return "UNKNOWN";
  if (conflicts) return "DIRTY";
  if (behind) return "BEHIND";
  return merge === "blocked" || review !== "approved" || (ci !== "passed" && ci !== "none") ? "BLOCKED" : "CLEAN";
}

function pullRequest(number: number, repository: Repository) {
  const scenario = repository.pulls.get(number);
  if (!scenario) throw notFound(`PullRequest with the number of ${number}`);
  const { review, merge } = scenario;
  const reviewer = { __typename: "User", login: review === "yours" ? "you" : (scenario.reviewer ?? "reviewer") };
  const reviewed = review === "changes" || review === "approved";
  return {
    url: repository.urlOf(number),
    title: scenario.title,
    state: (scenario.state ?? "open").toUpperCase(),
    isDraft: scenario.draft ?? false,
    updatedAt: new Date(scenario.updatedAt ?? 0).toISOString(),
    isCrossRepository: scenario.fork !== undefined,
    headRepositoryOwner: { __typename: "User", login: (scenario.fork ?? repository.names[0]).split("/")[0] },
    baseRefName: scenario.base ?? "main",
    headRefName: scenario.branch ?? `branch-${number}`,
    headRefOid: scenario.commit ?? "a".repeat(40),
    mergeable: merge === "checking" ? "UNKNOWN" : scenario.conflicts ? "CONFLICTING" : "MERGEABLE",
    mergeStateStatus: mergeStateStatus(scenario),
    reviewDecision: review ? DECISIONS[review] : null,
    autoMergeRequest: merge === "auto" ? { enabledAt: "2026-01-01T10:00:00Z" } : null,
    mergeQueueEntry: merge === "queued" ? { state: "QUEUED" } : null,
    viewerLatestReviewRequest: review === "yours" ? { id: "RR_1" } : null,
    latestOpinionatedReviews: connection(reviewed ? [{ state: DECISIONS[review], author: reviewer }] : []),
    reviewRequests: connection(review === "requested" || review === "yours" ? [{ requestedReviewer: reviewer }] : []),
    reviewThreads: connection(Array(scenario.openThreads ?? 0).fill({ isResolved: false, isOutdated: false })),
    commits: connection([{ commit: { statusCheckRollup: rollup(scenario, repository.urlOf(number)) } }]),
    ...scenario.raw,
  };
}

/** Executes each query against GitHub's published schema, so a wrong field fails here as it would there. */
export async function startGitHub(options: ForgeOptions = {}): Promise<LoopbackForge> {
  published ??= import(SCHEMA_PACKAGE).then(({ schema }) => buildClientSchema(schema.json, { assumeValid: true }));
  const schema = await published;
  return startLoopback("github", options, async (request, repository) => {
    if (request.path !== "/api/graphql") return { status: 404, body: { message: "Not Found" } };
    const { query, variables } = JSON.parse(request.body);
    const rootValue = {
      repository: ({ owner, name }: { owner: string; name: string }) => {
        if (!repository.names.includes(`${owner}/${name}`.toLowerCase())) throw notFound("Repository");
        return {
          pullRequest: ({ number }: { number: number }) => pullRequest(number, repository),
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
