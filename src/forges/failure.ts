import type { PollProblem } from "../core/pulls/state";
import type { BranchResult, Connection, ForgeFailure, Outcome } from "./forge";
import { type ReplyHeaders, retryAt } from "./rateLimit";

// A forge's own error text is never shown: it is untrusted, and may echo the request.
const FAILURES = {
  notAllowed: ["not-allowed", (host) => `${host} is not an allowed host, so Waypoint has not contacted it.`],
  noToken: ["signed-out", (host) => `You are not signed in to ${host}.`],
  badToken: ["signed-out", (host) => `${host} rejected the token. It may have expired.`],
  notFound: ["not-found", (host) => `${host} has no such pull request, or the token may not see it.`],
  forbidden: ["no-access", (host) => `${host} refused access. The token may lack a scope or single sign-on.`],
  limited: ["rate-limited", (host) => `${host} is limiting requests.`],
  reserved: ["rate-limited", (host) => `Little is left of the rate limit on ${host}. Waypoint leaves it to the agent.`],
  unreachable: ["offline", (host) => `${host} could not be reached.`],
  tooLarge: ["failed", (host) => `${host} gave up on this pull request: it is too large for one query.`],
  unreadable: ["failed", (host) => `${host} sent a reply that Waypoint cannot read. Check its API address.`],
} satisfies Record<string, [PollProblem["cause"], (host: string) => string]>;

const BY_STATUS: Record<number, keyof typeof FAILURES> = { 401: "badToken", 403: "forbidden", 404: "notFound" };

export function forgeFailure(name: keyof typeof FAILURES, host: string): ForgeFailure {
  const [cause, message] = FAILURES[name];
  return { kind: "failure", problem: { cause, message: message(host) } };
}

export const rateLimit = ({ host, now }: Connection, headers: ReplyHeaders): ForgeFailure => ({
  ...forgeFailure("limited", host.host),
  retryAt: retryAt(headers, now()),
});

export function httpFailure(connection: Connection, status: number, headers: ReplyHeaders): ForgeFailure {
  const { host } = connection.host;
  const limit = rateLimit(connection, headers);
  if (status === 429 || (status === 403 && limit.retryAt !== undefined)) return limit;
  const name = BY_STATUS[status];
  if (name) return forgeFailure(name, host);
  return { kind: "failure", problem: { cause: "failed", message: `${host} answered with HTTP ${status}.` } };
}

/** Whether the next request to the same host would only fail in the same way. */
export const stopsHost = (answer: Outcome | BranchResult): answer is ForgeFailure =>
  answer.kind === "failure" && ["signed-out", "rate-limited", "offline"].includes(answer.problem.cause);

/** Why no further request may be made, given the answers so far. */
export function obstacle(
  { host, cache, now }: Connection,
  answers: Iterable<Outcome | BranchResult>,
): ForgeFailure | undefined {
  const reserved = { ...forgeFailure("reserved", host.host), retryAt: cache.reservedUntil };
  return [...answers].find(stopsHost) ?? (now() < reserved.retryAt ? reserved : undefined);
}
