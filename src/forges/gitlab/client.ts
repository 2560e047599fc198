import type { RequesterType } from "@gitbeaker/requester-utils";
import * as gitlab from "@gitbeaker/rest";
import * as v from "valibot";
import type { Branch } from "../../core/pulls/action";
import { type PullRef, pullKey } from "../../core/pulls/reference";
import { failure, obstacle } from "../failure";
import type { Connection, Failure, Finding, ForgeClient, Outcome } from "../forge";
import { factsOf } from "./facts";
import { type Dossier, Jobs, Listed, MergeRequest, type Pipeline, Project, Reviews, User } from "./reply";
import { RequestFailed, requester } from "./requester";

/** GitLab's lists lack pipelines, so each merge request takes a request of its own. */
export const batchSize = 1;

const ONE_PAGE = { perPage: 100, maxPages: 1 };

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
    if (error instanceof RequestFailed && ["not-found", "no-access"].includes(error.failure.trouble.cause)) return null;
    throw error;
  });
}

async function viewerName(connection: Connection): Promise<string | null> {
  const { lessons } = connection;
  if (lessons.viewer === undefined) {
    const user = await ifReadable(new gitlab.Users(through(connection)).showCurrentUser());
    lessons.viewer = v.parse(v.nullable(User), user)?.username ?? null;
  }
  return lessons.viewer;
}

async function failedJobs(connection: Connection, { id, project_id }: Pipeline): Promise<Dossier["failedJobs"]> {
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
): Promise<Dossier["failedJobs"]> {
  // A retried job changes its pipeline's time, but not its id.
  const run = `${pipeline.id} ${pipeline.updated_at}`;
  const known = connection.lessons.failedJobs[pullKey(pull)];
  const jobs = known?.run === run ? known.jobs : ((await ifReadable(failedJobs(connection, pipeline))) ?? []);
  connection.lessons.failedJobs[pullKey(pull)] = { run, jobs };
  return jobs;
}

async function outcomeOf(connection: Connection, pull: PullRef): Promise<Outcome> {
  const mergeRequests = new gitlab.MergeRequests(through(connection));
  const project = projectOf(connection, pull.repository);
  const request = v.parse(MergeRequest, await mergeRequests.show(project, pull.number));
  const dossier: Dossier = { request, reviews: [], failedJobs: [], viewer: null };
  const isOpen = request.state === "opened";
  if (isOpen && request.reviewers.length > 0) {
    dossier.reviews = v.parse(Reviews, (await ifReadable(mergeRequests.showReviewers(project, pull.number))) ?? []);
    dossier.viewer = await viewerName(connection);
  }
  if (isOpen && request.head_pipeline?.status === "failed") {
    dossier.failedJobs = await failedJobsOnce(connection, pull, request.head_pipeline);
  } else delete connection.lessons.failedJobs[pullKey(pull)];
  return { kind: "facts", facts: factsOf(dossier) };
}

async function findingOf(connection: Connection, { repository, headRepository, name }: Branch): Promise<Finding> {
  const [projectId, head] = [projectOf(connection, repository), projectOf(connection, headRepository)];
  const filter = { projectId, sourceBranch: name, state: "opened", ...ONE_PAGE } as const;
  const listed = v.parse(Listed, await new gitlab.MergeRequests(through(connection)).all(filter));
  // A branch of the same name in anyone's fork matches too, and a list names its source only by id.
  let source = listed[0]?.target_project_id;
  if (listed.length > 0 && head.toLowerCase() !== projectId.toLowerCase()) {
    source = v.parse(Project, await new gitlab.Projects(through(connection)).show(head)).id;
  }
  return { kind: "finding", url: listed.find(({ source_project_id: id }) => id === source)?.web_url ?? null };
}

/** One at a time, so that a limit stops the round at its first refusal. */
async function inTurn<Subject, Result extends Outcome | Finding>(
  connection: Connection,
  subjects: readonly Subject[],
  read: (connection: Connection, subject: Subject) => Promise<Result>,
): Promise<Map<Subject, Result | Failure>> {
  const failureOf = (error: unknown): Failure =>
    error instanceof RequestFailed ? error.failure : failure("unreadable", connection.host.host);
  const results = new Map<Subject, Result | Failure>();
  for (const subject of subjects) {
    results.set(subject, obstacle(connection, results.values()) ?? (await read(connection, subject).catch(failureOf)));
  }
  return results;
}

export const fetchPulls: ForgeClient["fetchPulls"] = (connection, pulls) => inTurn(connection, pulls, outcomeOf);

export const searchBranches: ForgeClient["searchBranches"] = (connection, branches) =>
  inTurn(connection, branches, findingOf);
