// What the headers of a reply say of the rate limit.
import { HOUR } from "../core/base/time";
import type { Connection } from "./forge";

export type ReplyHeaders = Record<string, string | number | undefined>;

const LONGEST_LIMIT_MS = HOUR;
/** The share of a rate limit that Waypoint leaves to the agent's own commands. */
const RESERVE = 0.1;

/** GitHub's headers start with `x-`, and GitLab's do not. */
export const budget = (headers: ReplyHeaders, part: "limit" | "remaining" | "reset"): number =>
  Number(headers[`x-ratelimit-${part}`] ?? headers[`ratelimit-${part}`]);

/** When the rate limit renews, if only the reserve is left of it. */
function reservedUntil(headers: ReplyHeaders, now: number): number | undefined {
  const isLow = budget(headers, "remaining") < budget(headers, "limit") * RESERVE;
  const reset = budget(headers, "reset") * 1000;
  return isLow && reset > now ? Math.min(reset, now + LONGEST_LIMIT_MS) : undefined;
}

/** When the headers say to ask again; undefined if they name no time. */
export function retryAt(headers: ReplyHeaders, now: number): number | undefined {
  const after = headers["retry-after"];
  const time = [
    now + Number(after) * 1000,
    Date.parse(String(after)),
    budget(headers, "remaining") === 0 ? budget(headers, "reset") * 1000 : Number.NaN,
  ].find(Number.isFinite);
  return time && Math.min(time, now + LONGEST_LIMIT_MS);
}

const TIMEOUT_MS = 15_000;

function deadline({ signal }: Connection): AbortSignal {
  // Not `AbortSignal.timeout`: `any` holds its sources weakly, and Node 20 may collect that one before it fires.
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS).unref();
  return AbortSignal.any([signal, timeout.signal]);
}

/** Every request to a forge goes through here, to be timed out and to have its rate limit noted. */
export async function send(connection: Connection, url: string, request: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...request, signal: deadline(connection) });
  const until = reservedUntil(Object.fromEntries(response.headers), connection.now());
  if (until !== undefined) connection.cache.reservedUntil = until;
  return response;
}
