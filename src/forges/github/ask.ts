import { Octokit } from "@octokit/rest";
import * as v from "valibot";
import { DAY } from "../../core/base/time";
import { ignore } from "../../system/errors";
import { forgeFailure, httpFailure, missingApi, rateLimit } from "../failure";
import type { Connection, ForgeFailure } from "../forge";
import { send } from "../send";
import type { Query, SchemaAge } from "./query";
import { PartialReply, Refusal } from "./reply";

const UNKNOWN_FIELD = /doesn't exist on type/;
/** After this long, the server may have been upgraded. */
const OLD_SCHEMA_MS = DAY;
/** How GitHub gives up on a query that takes too long. */
const OVERLOADED = [502, 504];

export type Reply = { kind: "reply" } & Pick<PartialReply, "data" | "errors">;
export type Answer = Reply | ForgeFailure | { kind: "overloaded"; failure: ForgeFailure; timedOut: boolean };

/** Sends one query, in the form that the server's schema knows. */
export async function ask(connection: Connection, queryFor: (age: SchemaAge) => Query): Promise<Answer> {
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
