import * as v from "valibot";
import type { PullRef } from "../core/pulls/reference";
import { FORGES } from ".";
import { ConnectionCacheSchema } from "./connectionCache";
import { forgeFailure, httpFailure, isDenied, missingApi, tokenFailure } from "./failure";
import type { Connection, ForgeFailure, ForgeHost, RateLimit } from "./forge";
import { budget, send } from "./rateLimit";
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
  /** What the accepted token may not see, each with the source of a later token that may. */
  hidden: { pull: PullRef; seenWith: string | null }[];
}

const MOST_REPOSITORIES = 10;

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

/** Asks about each token until one is not rejected, and about later ones while a pull request is hidden from all. */
export async function checkAccess(
  host: ForgeHost,
  tokens: TokenSource,
  now: () => number,
  followed: readonly PullRef[] = [],
): Promise<Access> {
  const forge = FORGES[host.kind];
  const onHost = followed.filter((pull) => pull.host === host.host && pull.forge === host.kind);
  const samples = [...new Map(onHost.map((pull) => [pull.repository.toLowerCase(), pull])).values()];
  const rejected: string[] = [];
  let access: Access | undefined;
  for await (const { value, source } of tokens(host, true)) {
    const cache = v.parse(ConnectionCacheSchema, {});
    const connection = { host, token: value, cache, now, signal: new AbortController().signal };
    if (access === undefined) {
      const answer = await checkToken(connection);
      if (answer.kind === "failure") {
        if (answer.problem.cause !== "rejected") return { host, passedOver: rejected, answer, hidden: [] };
        rejected.push(source);
        continue;
      }
      const outcomes = await forge.fetchPulls(connection, samples.slice(0, MOST_REPOSITORIES));
      const hidden = [...outcomes].flatMap(([pull, outcome]) => (isDenied(outcome) ? { pull, seenWith: null } : []));
      access = { host, passedOver: rejected, answer: { ...answer, source }, hidden };
    } else {
      const unseen = access.hidden.filter(({ seenWith }) => seenWith === null);
      const outcomes = await forge.fetchPulls(
        connection,
        unseen.map(({ pull }) => pull),
      );
      for (const one of unseen) if (outcomes.get(one.pull)?.kind === "facts") one.seenWith = source;
    }
    if (access.hidden.every(({ seenWith }) => seenWith !== null)) break;
  }
  return access ?? { host, passedOver: [], answer: tokenFailure(host.host, rejected), hidden: [] };
}
