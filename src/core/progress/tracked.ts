import type { Plan, Step } from "../plan/plan";
import type { PullRef } from "../pulls/reference";
import type { Stage } from "./lives";
import type { Presentation } from "./presentations";

export interface TrackedStep extends Step {
  basis: "declared" | "guessed" | "none";
  /** When it came to its status, if that is known. */
  since: number | null;
}

/** A plan as it stands now, with everything that attaches to it. */
export interface TrackedPlan {
  id: string;
  path: string | null;
  cwd: string;
  title: string;
  /** The text that the steps were read from. */
  text: string;
  /** False when that is the last known text, because the file is gone or holds something else. */
  onDisk: boolean;
  byHand: boolean;
  stage: Stage;
  /** Each time that it was put to the user, in order. The texts stay in its record. */
  presentations: Omit<Presentation, "text">[];
  finished: boolean;
  /** In the order that they joined. */
  sessions: string[];
  steps: TrackedStep[];
  /** The current step's line. */
  current: number | null;
  pulls: { pull: PullRef; step: number | null; guessed: boolean }[];
  changedAt: number;
  activeAt: number;
  problem: string | null;
}

export type PlanFile =
  { kind: "read"; text: string; changedAt: number } | { kind: "missing" } | { kind: "unreadable"; cause: string };

export type ParsePlan = (text: string) => Plan;
