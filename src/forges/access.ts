import * as v from "valibot";
import { FORGES } from ".";
import { ConnectionCacheSchema } from "./connectionCache";
import { forgeFailure, httpFailure, missingApi, tokenFailure } from "./failure";
import type { Connection, ForgeFailure, ForgeHost, RateLimit } from "./forge";
import { budget } from "./rateLimit";
import { send } from "./send";
import type { TokenSource } from "./tokens";

interface Accepted {
  kind: "accepted";
  limit: RateLimit | null;
  lacksScope: boolean;
}

export interface Access {
  host: ForgeHost;
  /** The sources of the tokens that the host rejected before it came to another. */
  passedOver: string[];
  answer: (Accepted & { source: string }) | ForgeFailure;
}

async function checkToken(connection: Connection): Promise<Accepted | ForgeFailure> {
  const { host, token } = connection;
  const { accessCheck, tokenScope } = FORGES[host.kind];
  const request = { headers: { authorization: `Bearer ${token}` } };
  const response = await send(connection, `${host.api}/${accessCheck.path}`, request).catch(() => null);
  if (response === null) return forgeFailure("unreachable", host.host);
  const headers = Object.fromEntries(response.headers);
  const body: unknown = await response.json().catch(() => null);
  const scopes = accessCheck.scopesHeader && headers[accessCheck.scopesHeader];
  const lacksScope = scopes ? !scopes.split(/, */).includes(tokenScope) : false;
  const accepted: Omit<Accepted, "limit"> = { kind: "accepted", lacksScope };
  const stated = accessCheck.rateLimitIn?.(body);
  if (stated === "unlimited") return { ...accepted, limit: null };
  if (response.status === 404) return missingApi(host.host);
  if (response.ok && body === null) return forgeFailure("unreadable", host.host);
  if (!response.ok) return httpFailure(connection, response.status, headers);
  const limit: RateLimit = stated ?? {
    limit: budget(headers, "limit"),
    remaining: budget(headers, "remaining"),
    reset: budget(headers, "reset"),
  };
  return { ...accepted, limit: Number.isFinite(limit.limit + limit.remaining + limit.reset) ? limit : null };
}

/** One request for each token, until one is not rejected. */
export async function checkAccess(host: ForgeHost, tokens: TokenSource, now: () => number): Promise<Access> {
  const rejected: string[] = [];
  for await (const { value, source } of tokens(host, true)) {
    const cache = v.parse(ConnectionCacheSchema, {});
    const answer = await checkToken({ host, token: value, cache, now, signal: new AbortController().signal });
    if (answer.kind === "accepted") return { host, passedOver: rejected, answer: { ...answer, source } };
    if (answer.problem.cause !== "rejected") return { host, passedOver: rejected, answer };
    rejected.push(source);
  }
  return { host, passedOver: [], answer: tokenFailure(host.host, rejected) };
}
