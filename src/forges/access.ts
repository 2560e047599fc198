import * as v from "valibot";
import type { PollProblem } from "../core/pulls/state";
import { FORGES } from ".";
import { ConnectionCacheSchema } from "./connectionCache";
import { forgeFailure, httpFailure } from "./failure";
import type { Connection, ForgeFailure, ForgeHost, RateLimit } from "./forge";
import { budget } from "./rateLimit";
import { send } from "./send";
import type { TokenSource } from "./tokens";

export interface Access {
  host: ForgeHost;
  problem: PollProblem | null;
  limit: RateLimit | null;
}

/** One request, and none without a token. */
export async function checkAccess(host: ForgeHost, tokenOf: TokenSource, now: () => number): Promise<Access> {
  const token = await tokenOf(host);
  const denied = ({ problem }: ForgeFailure): Access => ({ host, problem, limit: null });
  if (token === null) return denied(forgeFailure("noToken", host.host));
  const connection: Connection = {
    host,
    token,
    cache: v.parse(ConnectionCacheSchema, {}),
    now,
    signal: new AbortController().signal,
  };
  const { accessCheck } = FORGES[host.kind];
  const request = { headers: { authorization: `Bearer ${token}` } };
  const response = await send(connection, `${host.api}/${accessCheck.path}`, request).catch(() => null);
  if (response === null) return denied(forgeFailure("unreachable", host.host));
  const headers = Object.fromEntries(response.headers);
  const body: unknown = await response.json().catch(() => null);
  const stated = accessCheck.rateLimitIn?.(body);
  if (stated === "unlimited") return { host, problem: null, limit: null };
  if (response.status === 404 || (response.ok && body === null)) return denied(forgeFailure("unreadable", host.host));
  if (!response.ok) return denied(httpFailure(connection, response.status, headers));
  const limit: RateLimit = stated ?? {
    limit: budget(headers, "limit"),
    remaining: budget(headers, "remaining"),
    reset: budget(headers, "reset"),
  };
  return { host, problem: null, limit: Number.isFinite(limit.limit + limit.remaining + limit.reset) ? limit : null };
}
