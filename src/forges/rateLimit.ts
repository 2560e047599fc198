// What the headers of a reply say of the rate limit.
import { HOUR } from "../core/base/time";

export type ReplyHeaders = Record<string, string | number | undefined>;

const LONGEST_LIMIT_MS = HOUR;
/** The share of a rate limit that Waypoint leaves to the agent's own commands. */
const RESERVE = 0.1;

/** GitHub's headers start with `x-`, and GitLab's do not. */
export const budget = (headers: ReplyHeaders, part: "limit" | "remaining" | "reset"): number =>
  Number(headers[`x-ratelimit-${part}`] ?? headers[`ratelimit-${part}`]);

/** When the rate limit renews, if only the reserve is left of it. */
export function reservedUntil(headers: ReplyHeaders, now: number): number | undefined {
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
