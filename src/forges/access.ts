import * as v from "valibot";
import type { ForgeHost } from "../core/pulls/hosts";
import type { Access, RateLimit } from "../tracker/doctor/report";
import { ConnectionCacheSchema } from "./connectionCache";
import { forgeFailure, httpFailure } from "./failure";
import type { Connection } from "./forge";
import { budget } from "./rateLimit";
import { send } from "./send";
import type { TokenSource } from "./tokens";

/** Waypoint's queries draw on GitHub's GraphQL limit, and not on the one in this reply's headers. */
const GitHubLimits = v.object({
  resources: v.object({ graphql: v.object({ limit: v.number(), remaining: v.number(), reset: v.number() }) }),
});

const PATHS = { github: "rate_limit", gitlab: "user" };

/** One request, and none without a token. */
export async function checkAccess(host: ForgeHost, tokenOf: TokenSource, now: () => number): Promise<Access> {
  const token = await tokenOf(host);
  const denied = ({ problem }: ReturnType<typeof forgeFailure>): Access => ({ host, problem, limit: null });
  if (token === null) return denied(forgeFailure("noToken", host.host));
  const connection: Connection = {
    host,
    token,
    cache: v.parse(ConnectionCacheSchema, {}),
    now,
    signal: new AbortController().signal,
  };
  const request = { headers: { authorization: `Bearer ${token}` } };
  const response = await send(connection, `${host.api}/${PATHS[host.kind]}`, request).catch(() => null);
  if (response === null) return denied(forgeFailure("unreachable", host.host));
  const headers = Object.fromEntries(response.headers);
  const body: unknown = await response.json().catch(() => null);
  // An Enterprise Server without rate limits says so with a 404.
  const isUnlimited = v.is(v.object({ message: v.pipe(v.string(), v.regex(/rate limiting is not enabled/i)) }), body);
  if (isUnlimited) return { host, problem: null, limit: null };
  if (response.status === 404 || (response.ok && body === null)) return denied(forgeFailure("unreadable", host.host));
  if (!response.ok) return denied(httpFailure(connection, response.status, headers));
  const limit: RateLimit = v.is(GitHubLimits, body)
    ? body.resources.graphql
    : { limit: budget(headers, "limit"), remaining: budget(headers, "remaining"), reset: budget(headers, "reset") };
  return { host, problem: null, limit: Number.isFinite(limit.limit + limit.remaining + limit.reset) ? limit : null };
}
