import { isDenial } from "../core/pulls/pollFailure";
import type { PollProblem } from "../core/pulls/state";
import type { BranchResult, Connection, ForgeFailure, Outcome } from "./forge";
import { type ReplyHeaders, retryAt } from "./rateLimit";

// A forge's own error text is never shown: it is untrusted, and may echo the request.
const FAILURES = {
  notAllowed: ["not-allowed", (host) => `${host} is not an allowed host, so Waypoint has not contacted it.`],
  noToken: ["signed-out", (host) => `You are not signed in to ${host}.`],
  badToken: ["rejected", (host) => `${host} rejected the token. It may have expired.`],
  notFound: ["not-found", (host) => `${host} has no such pull request, or the token may not see it.`],
  forbidden: ["no-access", (host) => `${host} refused access. The token may lack a scope or single sign-on.`],
  limited: ["rate-limited", (host) => `${host} is limiting requests.`],
  reserved: ["rate-limited", (host) => `Little is left of the rate limit on ${host}. Waypoint leaves it to the agent.`],
  unreachable: ["offline", (host) => `${host} could not be reached.`],
  tooLarge: ["too-large", (host) => `${host} gave up on this pull request: it is too large for one query.`],
  unreadable: ["unreadable", (host) => `${host} sent a reply that Waypoint cannot read. Check its API address.`],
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

const httpError = (status: number, message: string): ForgeFailure => ({
  kind: "failure",
  problem: { cause: "http-error", status, message },
});

export function httpFailure(connection: Connection, status: number, headers: ReplyHeaders): ForgeFailure {
  const { host } = connection.host;
  const limit = rateLimit(connection, headers);
  if (status === 429 || (status === 403 && limit.retryAt !== undefined)) return limit;
  const name = BY_STATUS[status];
  return name ? forgeFailure(name, host) : httpError(status, `${host} answered with HTTP ${status}.`);
}

/** A 404 from a path that every such forge has. */
export const missingApi = (host: string): ForgeFailure =>
  httpError(404, `${host} answered with HTTP 404. Check its API address.`);

/** Why no token serves: there is none, or the host has rejected each, as named by its source. */
export function tokenFailure(host: string, rejectedSources: readonly string[]): ForgeFailure {
  if (rejectedSources.length === 0) return forgeFailure("noToken", host);
  const sources = new Intl.ListFormat("en").format(new Set(rejectedSources));
  const message = `${host} rejected the token from ${sources}. It may have expired or been revoked.`;
  return { kind: "failure", problem: { cause: "rejected", message } };
}

export const isRejection = (answer: Outcome | BranchResult | undefined): boolean =>
  answer?.kind === "failure" && answer.problem.cause === "rejected";

export const isDenied = (answer: Outcome | BranchResult | undefined): boolean =>
  answer?.kind === "failure" && isDenial(answer.problem);

/** Whether the next request to the same host would only fail in the same way. */
export const stopsHost = (answer: Outcome | BranchResult): answer is ForgeFailure =>
  answer.kind === "failure" && ["rejected", "rate-limited", "offline"].includes(answer.problem.cause);

/** Why no further request may be made, given the answers so far. */
export function obstacle(
  { host, cache, now }: Connection,
  answers: Iterable<Outcome | BranchResult>,
): ForgeFailure | undefined {
  const reserved = { ...forgeFailure("reserved", host.host), retryAt: cache.reservedUntil };
  return [...answers].find(stopsHost) ?? (now() < reserved.retryAt ? reserved : undefined);
}
