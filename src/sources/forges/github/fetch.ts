import { Octokit } from "@octokit/rest";
import * as v from "valibot";
import type { PullRef } from "../../../core/pulls/reference";
import { failure, httpFailure, rateLimit, stopsHost } from "../failure";
import { type Connection, deadline, type Failure, type FetchPulls, type Outcome } from "../forge";
import { factsOf } from "./facts";
import { aliasAt, pullsQuery, type SchemaAge } from "./query";
import { PartialReply, Refusal, Repository } from "./reply";

/** Up to 29 cost one point of the rate limit, but GitHub gives up on a query after ten seconds. */
const BATCH_SIZE = 20;
const UNKNOWN_FIELD = /doesn't exist on type/;
const ignore = (): void => {};

type Answer = ({ kind: "reply" } & Pick<PartialReply, "data" | "errors">) | Failure;

async function ask(connection: Connection, pulls: readonly PullRef[], age: SchemaAge): Promise<Answer> {
  const { host, token } = connection;
  const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
  const octokit = new Octokit({ baseUrl: host.api, auth: token, userAgent: "waypoint", log });
  const { query, variables } = pullsQuery(pulls, age);
  try {
    const data = await octokit.graphql<PartialReply["data"]>(query, {
      ...variables,
      // Enterprise Server keeps `mergeStateStatus` behind this preview.
      mediaType: { previews: ["merge-info"] },
      request: { signal: deadline(connection) },
    });
    return { kind: "reply", data, errors: [] };
  } catch (error) {
    if (v.is(PartialReply, error)) {
      const { data, errors, headers } = error;
      if (errors.some(({ type }) => type?.startsWith("RATE_LIMIT"))) return rateLimit(connection, headers);
      const isOld = age === "current" && errors.some(({ message }) => UNKNOWN_FIELD.test(message));
      return isOld ? ask(connection, pulls, "old") : { kind: "reply", data, errors };
    }
    if (!v.is(Refusal, error)) return failure("unreachable", host.host);
    const { status, headers } = error.response;
    if (/rate limit/i.test(error.message)) return rateLimit(connection, headers);
    // A missing pull request comes with status 200, so this is a wrong API address.
    return status === 404 ? failure("unreadable", host.host) : httpFailure(connection, status, headers);
  }
}

function outcomeOf(answer: Answer, alias: string, host: string): Outcome {
  if (answer.kind === "failure") return answer;
  const repository = v.safeParse(Repository, answer.data?.[alias]);
  if (repository.success) return { kind: "facts", facts: factsOf(repository.output.pullRequest) };
  const type = answer.errors.find(({ path }) => !path || path[0] === alias)?.type;
  if (type === "NOT_FOUND") return failure("notFound", host);
  return failure(type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES" ? "forbidden" : "unreadable", host);
}

export const fetchPulls: FetchPulls = async (connection, pulls) => {
  const outcomes = new Map<PullRef, Outcome>();
  for (let start = 0; start < pulls.length; start += BATCH_SIZE) {
    const batch = pulls.slice(start, start + BATCH_SIZE);
    const answer = [...outcomes.values()].find(stopsHost) ?? (await ask(connection, batch, "current"));
    for (const [index, pull] of batch.entries()) outcomes.set(pull, outcomeOf(answer, aliasAt(index), pull.host));
  }
  return outcomes;
};
