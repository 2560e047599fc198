import type { StepStatus } from "../plan/plan";
import type { Pause, PlanEvent } from "../session/workLog";
import type { KnownStep } from "./stepIdentity";

/** A plan event with the session that it happened in. A plan that the user tracks by hand may have none. */
export interface HistoryEntry {
  session: string | null;
  planName: string | null;
  cwd: string;
  event: PlanEvent;
}

/** A change of a step's declared status, as Waypoint saw it. The step is known by its id. */
export interface StatusChange {
  step: string;
  status: StepStatus;
  at: number;
}

/** What has to outlive the transcripts. Its entries are replayed with theirs, so a plan is derived in one way only. */
export interface PlanRecord {
  id: string;
  entries: HistoryEntry[];
  /** `at` may be a file's time. `follows` is the time of the last text that the transcripts had given by then. */
  latest: { text: string; at: number; follows: number };
  /** No file held that text when the plan was last seen. */
  onlyCopy?: true;
  activeAt: number;
  finished: boolean;
  /** `step` was current when the pull request was made. */
  pulls: { url: string; at: number; step: string | null }[];
  steps: KnownStep[];
  statusChanges: StatusChange[];
  pauses: Pause[];
}
