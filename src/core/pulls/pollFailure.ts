import * as v from "valibot";
import { type PollTrouble, PollTroubleSchema } from "./state";

/** The failed polls since the last good one. */
export const SetbackSchema = v.object({
  trouble: PollTroubleSchema,
  at: v.number(),
  attempts: v.number(),
  /** The attempts that count against the pull request itself. */
  strikes: v.number(),
  /** How many of the latest strikes were "not found". */
  misses: v.number(),
  /** When a rate limit ends. */
  retryAt: v.optional(v.number()),
});
export type Setback = v.InferOutput<typeof SetbackSchema>;

const STRIKING: readonly PollTrouble["cause"][] = ["not-found", "no-access", "failed"];
const MOST_MISSES = 3;
const MOST_STRIKES = 5;

export function setbackAfter(
  { trouble, retryAt }: Pick<Setback, "trouble" | "retryAt">,
  at: number,
  previous: Setback | null,
): Setback {
  const { attempts = 0, strikes = 0, misses = 0 } = previous ?? {};
  const setback = { trouble, at, retryAt, attempts: attempts + 1, strikes, misses };
  if (!STRIKING.includes(trouble.cause)) return setback;
  return { ...setback, strikes: strikes + 1, misses: trouble.cause === "not-found" ? misses + 1 : 0 };
}

export const isHopeless = ({ strikes, misses }: Setback): boolean => misses >= MOST_MISSES || strikes >= MOST_STRIKES;
