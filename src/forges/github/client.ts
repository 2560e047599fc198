import { Octokit } from "@octokit/rest";
import * as v from "valibot";
import { DAY } from "../../core/base/time";
import { ignore } from "../../system/errors";
import { forgeFailure, httpFailure, missingApi, obstacle, rateLimit } from "../failure";
import type { BranchResult, Connection, Forge, ForgeFailure, Outcome } from "../forge";
import { send } from "../rateLimit";
import { factsOf } from "./facts";
import { aliasAt, branchesQuery, pullsQuery, type Query, type SchemaAge } from "./query";
import { BranchPulls, PartialReply, Refusal, Repository } from "./reply";

const UNKNOWN_FIELD = /doesn't exist on type/;
/** After this long, the server may have been upgraded. */
const OLD_SCHEMA_MS = DAY;
/** How GitHub gives up on a query that takes too long. */
const OVERLOADED = [502, 504];

type Reply = { kind: "reply" } & Pick<PartialReply, "data" | "errors">;
type Answer = Reply | ForgeFailure | { kind: "overloaded"; failure: ForgeFailure; timedOut: boolean };

/** Sends one query, in the form that the server's schema knows. */
async function ask(connection: Connection, queryFor: (age: SchemaAge) => Query): Promise<Answer> {
  const { host, token, cache, now } = connection;
  const age = cache.oldSchemaAt !== undefined && now() - cache.oldSchemaAt < OLD_SCHEMA_MS ? "old" : "current";
  const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
  const octokit = new Octokit({ baseUrl: host.api, auth: token, userAgent: "waypoint", log });
  const { text, variables } = queryFor(age);
  try {
    const data = await octokit.graphql<PartialReply["data"]>(text, {
      ...variables,
      // Enterprise Server keeps `mergeStateStatus` behind this preview.
      mediaType: { previews: ["merge-info"] },
      request: { fetch: (url: string, request: RequestInit) => send(connection, url, request) },
    });
    return { kind: "reply", data, errors: [] };
  } catch (error) {
    if (!v.is(PartialReply, error)) return refusalOf(connection, error);
    const { data, errors, headers } = error;
    const isLimited = errors.some(
      ({ type, message }) => type?.startsWith("RATE_LIMIT") || /secondary rate limit/i.test(message),
    );
    if (isLimited) return rateLimit(connection, headers);
    // What data comes with this error has gaps anywhere.
    if (errors.some(({ type }) => type === "RESOURCE_LIMITS_EXCEEDED"))
      return { kind: "overloaded", failure: forgeFailure("tooLarge", host.host), timedOut: false };
    if (age === "old" || !errors.some(({ message }) => UNKNOWN_FIELD.test(message)))
      return { kind: "reply", data, errors };
    cache.oldSchemaAt = now();
    return ask(connection, queryFor);
  }
}

function refusalOf(connection: Connection, error: unknown): Answer {
  const { host } = connection.host;
  if (!v.is(Refusal, error)) return forgeFailure("unreachable", host);
  const { status, headers } = error.response;
  if (/rate limit/i.test(error.message)) return rateLimit(connection, headers);
  // A missing pull request comes with status 200, so this is a wrong API address.
  if (status === 404) return missingApi(host);
  const refused = httpFailure(connection, status, headers);
  return OVERLOADED.includes(status) ? { kind: "overloaded", failure: refused, timedOut: true } : refused;
}

/** Up to 24 cost one point of the rate limit, but GitHub gives up on a query after ten seconds. */
export const batchSize = 20;

function failureAt({ errors }: Reply, alias: string, host: string): ForgeFailure {
  const type = errors.find(({ path }) => !path || path[0] === alias)?.type;
  if (type === "NOT_FOUND") return forgeFailure("notFound", host);
  return forgeFailure(type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES" ? "forbidden" : "unreadable", host);
}

/** Halves a batch that overloads GitHub. One subject that does so alone is at fault; two timeouts running mean an outage. */
async function inBatches<Subject, Result extends Outcome | BranchResult>(
  connection: Connection,
  subjects: readonly Subject[],
  queryOf: (batch: readonly Subject[], age: SchemaAge) => Query,
  read: (data: unknown, subject: Subject) => Result | null,
): Promise<Map<Subject, Result | ForgeFailure>> {
  const results = new Map<Subject, Result | ForgeFailure>();
  let size = batchSize;
  let lastOverloaded = false;
  for (let start = 0; start < subjects.length; ) {
    const batch = subjects.slice(start, start + size);
    const answer = obstacle(connection, results.values()) ?? (await ask(connection, (age) => queryOf(batch, age)));
    if (answer.kind === "overloaded" && batch.length > 1) {
      size = Math.ceil(batch.length / 2);
      continue;
    }
    const answered = answer.kind === "overloaded" && answer.timedOut && lastOverloaded ? subjects.slice(start) : batch;
    const resultOf = (subject: Subject, alias: string): Result | ForgeFailure => {
      if (answer.kind !== "reply") return answer.kind === "failure" ? answer : answer.failure;
      return read(answer.data?.[alias], subject) ?? failureAt(answer, alias, connection.host.host);
    };
    for (const [index, subject] of answered.entries()) results.set(subject, resultOf(subject, aliasAt(index)));
    start += answered.length;
    if (lastOverloaded) size = batchSize;
    lastOverloaded = answer.kind === "overloaded";
  }
  return results;
}

export const fetchPulls: Forge["fetchPulls"] = (connection, pulls) =>
  inBatches(connection, pulls, pullsQuery, (data): Outcome | null => {
    const repository = v.safeParse(Repository, data);
    return repository.success ? { kind: "facts", facts: factsOf(repository.output) } : null;
  });

export const searchBranches: Forge["searchBranches"] = (connection, branches) =>
  inBatches(connection, branches, branchesQuery, (data, { repository, headRepository }): BranchResult | null => {
    const listed = v.safeParse(BranchPulls, data);
    if (!listed.success) return null;
    // A branch of the same name in anyone's fork matches too.
    const head = headRepository.toLowerCase();
    const own = listed.output.pullRequests.find(({ isCrossRepository, headRepositoryOwner: owner }) =>
      head === repository.toLowerCase()
        ? !isCrossRepository
        : isCrossRepository && owner?.login?.toLowerCase() === head.split("/")[0],
    );
    return { kind: "branch", url: own?.url ?? null };
  });
