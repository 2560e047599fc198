import type { Problem } from "../base/problem";
import type { HandoffNote } from "../progress/notes";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan } from "../progress/tracked";
import type { ReviewComment } from "../receipt/review/comment";
import type { Reviewable } from "../receipt/review/reviewed";

/** All that the files on disk say, as plain data. Sessions and plans are listed most recently active first. */
export interface Scan {
  sessions: SessionSummary[];
  plans: TrackedPlan[];
  notes: HandoffNote[];
  /** The keys of what the user dismissed. */
  dismissed: string[];
  /** The keys of the pull requests that the user does not want listed. */
  untracked: string[];
  /** By its key, when a pull request was last given to a session or a plan. */
  trackedAt: Record<string, number>;
  ticks: Reviewable[];
  /** The review comments that have not been sent. */
  comments: ReviewComment[];
  problems: Problem[];
  /** The first holds Waypoint's own files. */
  configDirs: { path: string; exists: boolean }[];
  /** The folders whose sessions count, or null for all. */
  folders: string[] | null;
  /** The percentage that has been read, during a long read. */
  reading: number | null;
}
