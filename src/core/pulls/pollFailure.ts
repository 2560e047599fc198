import * as v from "valibot";
import { type PollProblem, PollProblemSchema } from "./state";

/** The failed polls since the last good one. */
export const PollFailureSchema = v.object({
  problem: PollProblemSchema,
  at: v.number(),
  attempts: v.number(),
  /** How many of them were "not found". */
  misses: v.number(),
  /** When a rate limit ends. */
  retryAt: v.optional(v.number()),
});
export type PollFailure = v.InferOutput<typeof PollFailureSchema>;

export function failureAfter(
  { problem, retryAt }: Pick<PollFailure, "problem" | "retryAt">,
  at: number,
  previous: PollFailure | null,
): PollFailure {
  const { attempts = 0, misses = 0 } = previous ?? {};
  return { problem, at, retryAt, attempts: attempts + 1, misses: misses + (problem.cause === "not-found" ? 1 : 0) };
}

const CAUSES: Record<PollProblem["cause"], { label: string; signInMayHelp?: true }> = {
  "not-allowed": { label: "host not allowed" },
  "signed-out": { label: "signed out", signInMayHelp: true },
  rejected: { label: "token rejected", signInMayHelp: true },
  "no-access": { label: "no access", signInMayHelp: true },
  // A forge says this of a private repository that the token may not see.
  "not-found": { label: "not found", signInMayHelp: true },
  "rate-limited": { label: "rate limited" },
  offline: { label: "offline" },
  "http-error": { label: "server error" },
  "too-large": { label: "too large to poll" },
  unreadable: { label: "unreadable reply" },
};

/** The cause in a few words, for a row. */
export const problemLabel = ({ cause, status }: PollProblem): string =>
  status === undefined
    ? CAUSES[cause].label
    : `${status < 500 ? "request refused" : CAUSES[cause].label} (HTTP ${status})`;

/** Whether the host accepted the token, but did not let it see what was asked for. Another token may see more. */
export const isDenial = ({ cause }: PollProblem): boolean => cause === "not-found" || cause === "no-access";

export const signInMayHelp = ({ cause }: PollProblem): boolean => CAUSES[cause].signInMayHelp ?? false;
