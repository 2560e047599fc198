// When to ask a forge again. It follows from the last answer alone, so every window arrives at the same time.
import { HOUR } from "../base/time";
import type { PollFailure } from "./pollFailure";
import type { PollResult } from "./pollResult";
import type { PollProblem } from "./state";

export interface PollInterval {
  /** Between polls of a pull request on which nothing is running. */
  milliseconds: number;
  /** Nobody has used this window for a while. */
  idle: boolean;
}

/** What is known of a pull request. A failure is always later than the result. */
export interface PollHistory {
  result: PollResult | null;
  failure: PollFailure | null;
}

export const DEFAULT_POLL_INTERVAL: PollInterval = { milliseconds: 120_000, idle: false };

const NEVER = Number.POSITIVE_INFINITY;
const UNSETTLED_MS = 10_000;
const BUSY_MS = 30_000;
const IDLE_MS = 600_000;
const FIRST_RETRY_MS = 60_000;
/** A new pull request's row has nothing to show meanwhile, and the forge may only be slow to know of it. */
const FIRST_RETRY_IF_UNSEEN_MS = 10_000;
const LAST_RETRY_MS = 900_000;
/** A forge takes a moment to notice a push. */
const AFTER_PUSH_MS = 5000;
/** A forge that is still checking after this many looks is not about to finish. */
const MOST_EARLY_POLLS = 10;
/** For this long, a closed pull request is polled as often as an open one, in case it is reopened. */
const JUST_CLOSED_MS = HOUR;
const LONG_CLOSED_MS = 900_000;
const NEW_TOKEN_MS = 120_000;
const MOST_MISSES = 3;
const JITTER = 0.1;

/** These end on the user's side at any moment, and finding that out costs the forge next to nothing. */
const LOCAL_CAUSES: readonly PollProblem["cause"][] = ["signed-out", "rejected", "not-allowed", "offline"];

/** The settings editor checks the type and the minimum, but settings.json takes anything. */
export const pollMillisecondsOf = (pollSeconds: unknown): number =>
  typeof pollSeconds === "number" ? Math.max(pollSeconds * 1000, BUSY_MS) : DEFAULT_POLL_INTERVAL.milliseconds;

/** The milliseconds of `at` serve as the random number, so a batch stays together and windows agree. */
const after = (at: number, pause: number): number => at + pause * (1 + (JITTER * (at % 1000)) / 1000);

const backoff = (attempts: number, first = FIRST_RETRY_MS): number =>
  Math.min(first * 2 ** (attempts - 1), LAST_RETRY_MS);

/** When to try again after so many refusals in a row, such as rate limits that named no time. */
export const endOfBackoff = (at: number, refusals: number): number => after(at, backoff(refusals));

function pauseAfterResult({ facts, at, since, unsettledPolls }: PollResult, { milliseconds }: PollInterval): number {
  if (facts.state === "closed")
    return at - since < JUST_CLOSED_MS ? milliseconds : Math.max(milliseconds, LONG_CLOSED_MS);
  if (unsettledPolls === 1) return UNSETTLED_MS;
  const settling = unsettledPolls > 0 && unsettledPolls <= MOST_EARLY_POLLS;
  const running = facts.state === "merging" || facts.checks.some(({ outcome }) => outcome === "running");
  return settling || running ? BUSY_MS : milliseconds;
}

function pauseAfterFailure({ problem, attempts }: PollFailure, wasSeen: boolean): number {
  if (LOCAL_CAUSES.includes(problem.cause)) return Math.min(backoff(attempts), NEW_TOKEN_MS);
  return backoff(attempts, wasSeen ? FIRST_RETRY_MS : FIRST_RETRY_IF_UNSEEN_MS);
}

function dueAfter(at: number, pause: number, pushedAt: number, { idle }: PollInterval): number {
  const noticed = pushedAt + AFTER_PUSH_MS;
  return Math.min(after(at, idle ? Math.max(pause, IDLE_MS) : pause), noticed > at ? noticed : NEVER);
}

/** A pull request is missing only if never seen: a forge also says "not found" of what a token may not see. */
export const isMissing = ({ result, failure }: PollHistory): boolean =>
  result === null && failure !== null && failure.misses >= MOST_MISSES;

/** A closed pull request can be reopened, and a merged one cannot. */
export const mayChange = ({ result }: PollHistory): boolean => result?.facts.state !== "merged";

/** When the forge is asked again after a rate limit. Undefined for any other failure. */
export const resumesAt = ({ at, retryAt }: PollFailure): number | undefined =>
  retryAt === undefined ? undefined : Math.max(retryAt, after(at, FIRST_RETRY_MS));

export function pullDueAt(history: PollHistory, pushedAt: number, interval: PollInterval): number {
  const { result, failure } = history;
  if (!mayChange(history)) return NEVER;
  const resumption = failure && resumesAt(failure);
  // A limit binds one token, so a long one is interrupted to look for a new token. That look makes no request.
  if (failure && resumption)
    return resumption - failure.at > 2 * NEW_TOKEN_MS ? after(failure.at, NEW_TOKEN_MS) : resumption;
  if (failure) return dueAfter(failure.at, pauseAfterFailure(failure, result !== null), pushedAt, interval);
  return result ? dueAfter(result.at, pauseAfterResult(result, interval), pushedAt, interval) : 0;
}

export const branchDueAt = (searchedAt: number | undefined, pushedAt: number, interval: PollInterval): number =>
  searchedAt === undefined ? 0 : dueAfter(searchedAt, interval.milliseconds, pushedAt, interval);
