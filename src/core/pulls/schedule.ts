import { isOpen, type Sighting } from "./sighting";
import type { PollTrouble } from "./state";

const UNSETTLED_MS = 10_000;
const CI_RUNNING_MS = 30_000;
const AT_REST_MS = 120_000;
const FIRST_RETRY_MS = 60_000;
const LAST_RETRY_MS = 900_000;

/** How long a successful poll stays good: for ever, once the pull request is merged or closed. */
export function pauseAfter(sighting: Sighting, previous: Sighting | null): number {
  if (!isOpen(sighting)) return Number.POSITIVE_INFINITY;
  if (sighting.unsettled) return previous?.unsettled ? CI_RUNNING_MS : UNSETTLED_MS;
  const { state, checks } = sighting.facts;
  return state === "merging" || checks.some(({ outcome }) => outcome === "running") ? CI_RUNNING_MS : AT_REST_MS;
}

/** These end on the user's side at any moment, and finding that out costs the forge next to nothing. */
const LOCAL_CAUSES: readonly PollTrouble["cause"][] = ["signed-out", "not-allowed", "offline"];

export const pauseAfterFailures = (failures: number, { cause }: PollTrouble): number =>
  Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LOCAL_CAUSES.includes(cause) ? AT_REST_MS : LAST_RETRY_MS);
