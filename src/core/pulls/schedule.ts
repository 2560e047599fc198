// When to ask a forge again. It follows from the last answer alone, so every window arrives at the same time.
import { isHopeless, type Setback } from "./pollFailure";
import { isOpen, type Sighting } from "./pollResult";
import type { PollTrouble } from "./state";

export interface Pace {
  /** Between polls of a pull request on which nothing is running. */
  restMs: number;
  /** Nobody has used this window for a while. */
  idle: boolean;
}

/** What is known of a pull request. A setback is always later than the sighting. */
export interface PollHistory {
  sighting: Sighting | null;
  setback: Setback | null;
}

export const USUAL_PACE: Pace = { restMs: 120_000, idle: false };

const NEVER = Number.POSITIVE_INFINITY;
const UNSETTLED_MS = 10_000;
const BUSY_MS = 30_000;
const IDLE_MS = 600_000;
const FIRST_RETRY_MS = 60_000;
const LAST_RETRY_MS = 900_000;
/** A forge takes a moment to notice a push. */
const AFTER_PUSH_MS = 5000;
/** A forge that is still checking after this many looks is not about to finish. */
const MOST_EARLY_LOOKS = 10;
const JITTER = 0.1;

/** These end on the user's side at any moment, and finding that out costs the forge next to nothing. */
const LOCAL_CAUSES: readonly PollTrouble["cause"][] = ["signed-out", "not-allowed", "offline"];

/** The settings editor checks the type and the minimum, but settings.json takes anything. */
export const restOf = (pollSeconds: unknown): number =>
  typeof pollSeconds === "number" ? Math.max(pollSeconds * 1000, BUSY_MS) : USUAL_PACE.restMs;

/** The milliseconds of `at` serve as the random number, so a batch stays together and windows agree. */
const after = (at: number, pause: number): number => at + pause * (1 + (JITTER * (at % 1000)) / 1000);

const backoff = (attempts: number): number => Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LAST_RETRY_MS);

/** When a rate limit ends that named no time. */
export const endOfLimit = (at: number, limitsRunning: number): number => after(at, backoff(limitsRunning));

function pauseAfterSighting({ facts, unsettledLooks }: Sighting, { restMs }: Pace): number {
  if (unsettledLooks === 1) return UNSETTLED_MS;
  const settling = unsettledLooks > 0 && unsettledLooks <= MOST_EARLY_LOOKS;
  const running = facts.state === "merging" || facts.checks.some(({ outcome }) => outcome === "running");
  return settling || running ? BUSY_MS : restMs;
}

function pauseAfterSetback({ trouble, attempts }: Setback): number {
  return LOCAL_CAUSES.includes(trouble.cause) ? Math.min(backoff(attempts), USUAL_PACE.restMs) : backoff(attempts);
}

function dueAfter(at: number, pause: number, pushedAt: number, { idle }: Pace): number {
  const noticed = pushedAt + AFTER_PUSH_MS;
  return Math.min(after(at, idle ? Math.max(pause, IDLE_MS) : pause), noticed > at ? noticed : NEVER);
}

export const isDropped = ({ sighting, setback }: PollHistory): boolean =>
  sighting === null && setback !== null && isHopeless(setback);

export function pullDueAt(history: PollHistory, pushedAt: number, pace: Pace): number {
  const { sighting, setback } = history;
  if (isDropped(history) || (sighting && !isOpen(sighting))) return NEVER;
  if (setback?.retryAt !== undefined) return Math.max(setback.retryAt, after(setback.at, FIRST_RETRY_MS));
  if (setback) return dueAfter(setback.at, pauseAfterSetback(setback), pushedAt, pace);
  return sighting ? dueAfter(sighting.at, pauseAfterSighting(sighting, pace), pushedAt, pace) : 0;
}

export const branchDueAt = (searchedAt: number | undefined, pushedAt: number, pace: Pace): number =>
  searchedAt === undefined ? 0 : dueAfter(searchedAt, pace.restMs, pushedAt, pace);
