import * as v from "valibot";
import type { PullRef } from "./reference";

export type NeedName =
  | "merged"
  | "closed"
  | "merging"
  | "conflicts"
  | "ci failed"
  | "changes requested"
  | "open threads"
  | "behind"
  | "ci needs a go"
  | "ci running"
  | "draft"
  | "your review"
  | "awaiting review"
  | "needs a reviewer"
  | "waits on"
  | "checking"
  | "blocked"
  | "auto-merge set"
  | "ready to merge"
  | "open";

export type Move = "you" | "agent" | "others" | "none";

export interface Need {
  name: NeedName;
  move: Move;
  /** What saves a click: failing checks, reviewers, a count of threads. */
  details: { text: string; url: string | null }[];
}

export const PollProblemSchema = v.object({
  cause: v.picklist([
    "not-allowed",
    "signed-out",
    "rejected",
    "no-access",
    "not-found",
    "rate-limited",
    "offline",
    "http-error",
    "too-large",
    "unreadable",
  ]),
  /** The status of an `http-error`. */
  status: v.optional(v.number()),
  /** A sentence for the user. It never holds a token. */
  message: v.string(),
});
export type PollProblem = v.InferOutput<typeof PollProblemSchema>;

/** What Waypoint knows of one pull request. A failed poll leaves `seen` as it was. */
export interface PullState {
  pull: PullRef;
  seen: { title: string; need: Need; at: number; since: number; commit: string; parent: PullRef | null } | null;
  problem: PollProblem | null;
  /** When polling resumes after a rate limit. */
  resumesAt?: number;
  /** The pull request was never seen, and the forge keeps saying that there is no such pull request. */
  missing?: true;
}

export const isOver = ({ seen }: PullState): boolean => seen?.need.name === "merged" || seen?.need.name === "closed";

const NEED_LABELS: Partial<Record<NeedName, string>> = {
  "ci failed": "CI failed",
  "ci needs a go": "CI needs approval",
  "ci running": "CI running",
};

/** A need's name is a value of the JSON, and never changes. People read this. */
export const needLabel = (name: NeedName): string => NEED_LABELS[name] ?? name;

/** Fixed words only. What people wrote on the forge would reach the agent with the user's authority. */
const INSTRUCTIONS: Partial<Record<NeedName, string>> = {
  conflicts: "Resolve the merge conflicts in",
  "ci failed": "Fix the failing checks, and re-run any cancelled ones, in",
  "changes requested": "Read the review and make the requested changes in",
  "open threads": "Read and address the unresolved review threads in",
  behind: "Update the branch from its base in",
  draft: "Finish this draft and mark it ready for review:",
};

/** What to tell the agent, when the next move is its own. */
export function instructionFor({ name }: Need, { url }: PullRef): string | null {
  const words = INSTRUCTIONS[name];
  return words === undefined ? null : `${words} ${url}`;
}
