import type { RequesterType } from "@gitbeaker/requester-utils";
import * as gitlab from "@gitbeaker/rest";
import * as v from "valibot";
import type { ForgeHost } from "../../../core/pulls/hosts";
import type { PullRef } from "../../../core/pulls/reference";
import { failure, stopsHost } from "../failure";
import type { Connection, FetchPulls, Outcome } from "../forge";
import { factsOf } from "./facts";
import { type Dossier, Jobs, MergeRequest, type Pipeline, Reviews, User } from "./reply";
import { RequestFailed, requester } from "./requester";

/** A GitLab served from `https://host/gitlab` has that folder in its links, where it looks like a group. */
function projectOf({ repository }: PullRef, { api }: ForgeHost): string {
  const root = new URL(api).pathname.slice(1).replace(/api\/v4$/, "");
  return repository.startsWith(root) ? repository.slice(root.length) : repository;
}

/** For a detail that an older GitLab or a narrower token cannot give. The merge request is worth showing without it. */
function ifReadable<Detail>(detail: Promise<Detail>): Promise<Detail | null> {
  return detail.catch((error: unknown) => {
    if (error instanceof RequestFailed && ["not-found", "no-access"].includes(error.failure.trouble.cause)) return null;
    throw error;
  });
}

/** Reads merge requests for one round of polling. */
function dossierReader(connection: Connection): (pull: PullRef) => Promise<Dossier> {
  const options = { requesterFn: (): RequesterType => requester(connection), queryTimeout: null };
  const mergeRequests = new gitlab.MergeRequests(options);
  const jobs = new gitlab.Jobs(options);
  let viewer: Promise<unknown> | undefined;

  async function viewerName(): Promise<string | null> {
    viewer ??= ifReadable(new gitlab.Users(options).showCurrentUser());
    return v.parse(v.nullable(User), await viewer)?.username ?? null;
  }

  async function failedJobs({ id, project_id: project }: Pipeline): Promise<Dossier["failedJobs"]> {
    const scope = "failed";
    const own = v.parse(Jobs, await jobs.all(project, { pipelineId: id, scope, perPage: 100, maxPages: 1 }));
    if (own.some((job) => !job.allow_failure)) return own;
    return v.parse(Jobs, await jobs.allPipelineBridges(project, id, { scope }));
  }

  return async (pull) => {
    const project = projectOf(pull, connection.host);
    const request = v.parse(MergeRequest, await mergeRequests.show(project, pull.number));
    const dossier: Dossier = { request, reviews: [], failedJobs: [], viewer: null };
    if (request.state !== "opened") return dossier;
    if (request.reviewers.length > 0) {
      dossier.reviews = v.parse(Reviews, (await ifReadable(mergeRequests.showReviewers(project, pull.number))) ?? []);
      dossier.viewer = await viewerName();
    }
    if (request.head_pipeline?.status === "failed") {
      dossier.failedJobs = (await ifReadable(failedJobs(request.head_pipeline))) ?? [];
    }
    return dossier;
  };
}

/** One at a time: GitLab's lists lack pipelines, and a limit should stop the round at its first refusal. */
export const fetchPulls: FetchPulls = async (connection, pulls) => {
  const read = dossierReader(connection);
  const outcomeOf = (pull: PullRef): Promise<Outcome> =>
    read(pull).then(
      (dossier) => ({ kind: "facts", facts: factsOf(dossier) }),
      (error: unknown) => (error instanceof RequestFailed ? error.failure : failure("unreadable", pull.host)),
    );
  const outcomes = new Map<PullRef, Outcome>();
  for (const pull of pulls) outcomes.set(pull, [...outcomes.values()].find(stopsHost) ?? (await outcomeOf(pull)));
  return outcomes;
};
