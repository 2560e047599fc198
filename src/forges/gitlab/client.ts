import {
  type DefaultRequestOptions,
  type FormattedResponse,
  formatQuery,
  type RequesterType,
  type ResponseBodyTypes,
} from "@gitbeaker/requester-utils";
import * as gitlab from "@gitbeaker/rest";
import * as v from "valibot";
import { type PullRef, pullKey } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";
import { forgeFailure, httpFailure, isDenied, obstacle } from "../failure";
import type { BranchResult, Connection, Forge, ForgeFailure, Outcome } from "../forge";
import { send } from "../rateLimit";
import { factsOf } from "./facts";
import {
  Approvals,
  Jobs,
  Listed,
  MergeRequest,
  type MergeRequestDetails,
  type Pipeline,
  Project,
  Reviews,
  User,
} from "./reply";

/** Carries a failure out through Gitbeaker. It holds no request, and so no token. */
class RequestFailed extends Error {
  constructor(readonly failure: ForgeFailure) {
    super(failure.problem.message);
  }
}

/**
 * Stands in for Gitbeaker's transport, which answers a 429 with ten more requests, keeps the token in its errors,
 * and sends it in a header that follows redirects to other hosts. `fetch` drops `Authorization` on those.
 */
function requester(connection: Connection): RequesterType {
  const { host, token } = connection;

  async function get<Body extends ResponseBodyTypes>(
    path: string,
    options?: DefaultRequestOptions,
  ): Promise<FormattedResponse<Body>> {
    const response = await send(connection, `${host.api}/${path}?${formatQuery(options?.searchParams)}`, {
      headers: { authorization: `Bearer ${token}` },
    }).catch(() => Promise.reject(new RequestFailed(forgeFailure("unreachable", host.host))));
    const headers = Object.fromEntries(response.headers);
    if (response.ok) return { status: response.status, headers, body: (await response.json()) as Body };
    await response.body?.cancel();
    throw new RequestFailed(httpFailure(connection, response.status, headers));
  }

  const refuse = (): Promise<never> => Promise.reject(new Error("Waypoint only reads."));
  return { get, post: refuse, put: refuse, patch: refuse, delete: refuse };
}

/** GitLab's lists lack pipelines, so each merge request takes a request of its own. */
export const batchSize = 1;

const ONE_PAGE = { perPage: 100, maxPages: 1 };
/** A merged results pipeline or a merge train runs on a temporary commit, which does not tell whose head it tests. */
const ON_MERGE_COMMIT = /^refs\/merge-requests\/\d+\/(?:merge|train)$/;

const through = (connection: Connection): { requesterFn: () => RequesterType; queryTimeout: null } => ({
  requesterFn: () => requester(connection),
  queryTimeout: null,
});

/** A GitLab served from `https://host/gitlab` has that folder in its links, where it looks like a group. */
function projectOf({ host }: Connection, repository: string): string {
  const root = new URL(host.api).pathname.slice(1).replace(/api\/v4$/, "");
  return repository.startsWith(root) ? repository.slice(root.length) : repository;
}

/** For a detail that an older GitLab or a narrower token cannot give. The merge request is worth showing without it. */
function ifReadable<Detail>(detail: Promise<Detail>): Promise<Detail | null> {
  return detail.catch((error: unknown) => {
    if (error instanceof RequestFailed && isDenied(error.failure)) return null;
    throw error;
  });
}

async function viewerName(connection: Connection): Promise<string | null> {
  const { cache } = connection;
  if (cache.viewer === undefined) {
    const user = await ifReadable(new gitlab.Users(through(connection)).showCurrentUser());
    cache.viewer = v.parse(v.nullable(User), user)?.username ?? null;
  }
  return cache.viewer;
}

async function failedJobs(
  connection: Connection,
  { id, project_id }: Pipeline,
): Promise<MergeRequestDetails["failedJobs"]> {
  const jobs = new gitlab.Jobs(through(connection));
  const scope = "failed";
  const own = v.parse(Jobs, await jobs.all(project_id, { pipelineId: id, scope, ...ONE_PAGE }));
  if (own.some((job) => !job.allow_failure)) return own;
  return v.parse(Jobs, await jobs.allPipelineBridges(project_id, id, { scope }));
}

async function failedJobsOnce(
  connection: Connection,
  pull: PullRef,
  pipeline: Pipeline,
): Promise<MergeRequestDetails["failedJobs"]> {
  // A retried job changes its pipeline's time, but not its id.
  const run = `${pipeline.id} ${pipeline.updated_at}`;
  const known = connection.cache.failedJobs[pullKey(pull)];
  const jobs = known?.run === run ? known.jobs : ((await ifReadable(failedJobs(connection, pipeline))) ?? []);
  connection.cache.failedJobs[pullKey(pull)] = { run, jobs };
  return jobs;
}

/** After a push, GitLab gives the last head's pipeline until the new head has one. */
function pipelineOfHead(
  { cache }: Connection,
  pull: PullRef,
  { head_pipeline: pipeline, sha, state }: MergeRequest,
): Pipeline | null {
  const known = cache.mergePipelines[pullKey(pull)];
  delete cache.mergePipelines[pullKey(pull)];
  if (!pipeline || state !== "opened") return null;
  if (!ON_MERGE_COMMIT.test(pipeline.ref ?? "")) return (pipeline.sha ?? sha) === sha ? pipeline : null;
  const head = known?.id === pipeline.id ? known.head : sha;
  cache.mergePipelines[pullKey(pull)] = { id: pipeline.id, head };
  return head === sha ? pipeline : null;
}

async function outcomeOf(connection: Connection, pull: PullRef): Promise<Outcome> {
  const mergeRequests = new gitlab.MergeRequests(through(connection));
  const project = projectOf(connection, pull.repository);
  const request = v.parse(MergeRequest, await mergeRequests.show(project, pull.number));
  request.head_pipeline = pipelineOfHead(connection, pull, request);
  const details: MergeRequestDetails = { request, reviews: [], approvals: null, failedJobs: [], viewer: null };
  const isOpen = request.state === "opened";
  if (isOpen && request.reviewers.length > 0) {
    details.reviews = v.parse(Reviews, (await ifReadable(mergeRequests.showReviewers(project, pull.number))) ?? []);
    // Anyone may approve, but that matters only while a reviewer has not.
    if (details.reviews.filter(({ state }) => state === "approved").length < request.reviewers.length) {
      const approvals = new gitlab.MergeRequestApprovals(through(connection));
      const reply = await ifReadable(approvals.showConfiguration(project, { mergerequestIId: pull.number }));
      details.approvals = v.parse(v.nullable(Approvals), reply);
    }
    details.viewer = await viewerName(connection);
  }
  if (request.head_pipeline?.status === "failed") {
    details.failedJobs = await failedJobsOnce(connection, pull, request.head_pipeline);
  } else delete connection.cache.failedJobs[pullKey(pull)];
  return { kind: "facts", facts: factsOf(details) };
}

async function branchResultOf(
  connection: Connection,
  { repository, headRepository, name }: Branch,
): Promise<BranchResult> {
  const [projectId, head] = [projectOf(connection, repository), projectOf(connection, headRepository)];
  const filter = { projectId, sourceBranch: name, state: "opened", ...ONE_PAGE } as const;
  const listed = v.parse(Listed, await new gitlab.MergeRequests(through(connection)).all(filter));
  // A branch of the same name in anyone's fork matches too, and a list names its source only by id.
  let source = listed[0]?.target_project_id;
  if (listed.length > 0 && head.toLowerCase() !== projectId.toLowerCase()) {
    source = v.parse(Project, await new gitlab.Projects(through(connection)).show(head)).id;
  }
  return { kind: "branch", url: listed.find(({ source_project_id: id }) => id === source)?.web_url ?? null };
}

/** One at a time, so that a limit stops the batch at its first refusal. */
async function inTurn<Subject, Result extends Outcome | BranchResult>(
  connection: Connection,
  subjects: readonly Subject[],
  read: (connection: Connection, subject: Subject) => Promise<Result>,
): Promise<Map<Subject, Result | ForgeFailure>> {
  const failureOf = (error: unknown): ForgeFailure =>
    error instanceof RequestFailed ? error.failure : forgeFailure("unreadable", connection.host.host);
  const results = new Map<Subject, Result | ForgeFailure>();
  for (const subject of subjects) {
    results.set(subject, obstacle(connection, results.values()) ?? (await read(connection, subject).catch(failureOf)));
  }
  return results;
}

export const fetchPulls: Forge["fetchPulls"] = (connection, pulls) => inTurn(connection, pulls, outcomeOf);

export const searchBranches: Forge["searchBranches"] = (connection, branches) =>
  inTurn(connection, branches, branchResultOf);
