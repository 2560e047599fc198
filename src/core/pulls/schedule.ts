// When to ask a forge again. It follows from the last answer alone, so every window arrives at the same time.
import { type PollFailure, shouldGiveUp } from "./pollFailure";
import { isOpen, type PollResult } from "./pollResult";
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
const LAST_RETRY_MS = 900_000;
/** A forge takes a moment to notice a push. */
const AFTER_PUSH_MS = 5000;
/** A forge that is still checking after this many looks is not about to finish. */
const MOST_EARLY_POLLS = 10;
const JITTER = 0.1;

/** These end on the user's side at any moment, and finding that out costs the forge next to nothing. */
const LOCAL_CAUSES: readonly PollProblem["cause"][] = ["signed-out", "not-allowed", "offline"];

/** The settings editor checks the type and the minimum, but settings.json takes anything. */
export const pollMillisecondsOf = (pollSeconds: unknown): number =>
  typeof pollSeconds === "number" ? Math.max(pollSeconds * 1000, BUSY_MS) : DEFAULT_POLL_INTERVAL.milliseconds;

/** The milliseconds of `at` serve as the random number, so a batch stays together and windows agree. */
const after = (at: number, pause: number): number => at + pause * (1 + (JITTER * (at % 1000)) / 1000);

const backoff = (attempts: number): number => Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LAST_RETRY_MS);

/** When a rate limit ends that named no time. */
export const endOfLimit = (at: number, limitsRunning: number): number => after(at, backoff(limitsRunning));

function pauseAfterResult({ facts, unsettledPolls }: PollResult, { milliseconds }: PollInterval): number {
  if (unsettledPolls === 1) return UNSETTLED_MS;
  const settling = unsettledPolls > 0 && unsettledPolls <= MOST_EARLY_POLLS;
  const running = facts.state === "merging" || facts.checks.some(({ outcome }) => outcome === "running");
  return settling || running ? BUSY_MS : milliseconds;
}

function pauseAfterFailure({ problem, attempts }: PollFailure): number {
  return LOCAL_CAUSES.includes(problem.cause)
    ? Math.min(backoff(attempts), DEFAULT_POLL_INTERVAL.milliseconds)
    : backoff(attempts);
}

function dueAfter(at: number, pause: number, pushedAt: number, { idle }: PollInterval): number {
  const noticed = pushedAt + AFTER_PUSH_MS;
  return Math.min(after(at, idle ? Math.max(pause, IDLE_MS) : pause), noticed > at ? noticed : NEVER);
}

export const isDropped = ({ result, failure }: PollHistory): boolean =>
  result === null && failure !== null && shouldGiveUp(failure);

export function pullDueAt(history: PollHistory, pushedAt: number, interval: PollInterval): number {
  const { result, failure } = history;
  if (isDropped(history) || (result && !isOpen(result))) return NEVER;
  if (failure?.retryAt !== undefined) return Math.max(failure.retryAt, after(failure.at, FIRST_RETRY_MS));
  if (failure) return dueAfter(failure.at, pauseAfterFailure(failure), pushedAt, interval);
  return result ? dueAfter(result.at, pauseAfterResult(result, interval), pushedAt, interval) : 0;
}

export const branchDueAt = (searchedAt: number | undefined, pushedAt: number, interval: PollInterval): number =>
  searchedAt === undefined ? 0 : dueAfter(searchedAt, interval.milliseconds, pushedAt, interval);
