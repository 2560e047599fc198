import * as v from "valibot";
import { type PollProblem, PollProblemSchema } from "./state";

/** The failed polls since the last good one. */
export const PollFailureSchema = v.object({
  problem: PollProblemSchema,
  at: v.number(),
  attempts: v.number(),
  /** The attempts that count against the pull request itself. */
  ownFailures: v.number(),
  /** How many of the latest of those were "not found". */
  misses: v.number(),
  /** When a rate limit ends. */
  retryAt: v.optional(v.number()),
});
export type PollFailure = v.InferOutput<typeof PollFailureSchema>;

const OWN_CAUSES: readonly PollProblem["cause"][] = ["not-found", "no-access", "failed"];
const MOST_MISSES = 3;
const MOST_OWN_FAILURES = 5;

export function failureAfter(
  { problem, retryAt }: Pick<PollFailure, "problem" | "retryAt">,
  at: number,
  previous: PollFailure | null,
): PollFailure {
  const { attempts = 0, ownFailures = 0, misses = 0 } = previous ?? {};
  const failure = { problem, at, retryAt, attempts: attempts + 1, ownFailures, misses };
  if (!OWN_CAUSES.includes(problem.cause)) return failure;
  return { ...failure, ownFailures: ownFailures + 1, misses: problem.cause === "not-found" ? misses + 1 : 0 };
}

/** Only on one that was never seen: a forge also says "not found" of what a token may not see. */
export const shouldGiveUp = ({ ownFailures, misses }: PollFailure): boolean =>
  misses >= MOST_MISSES || ownFailures >= MOST_OWN_FAILURES;
