import type { Finding } from "../base/finding";
import type { Step } from "../plan/plan";
import type { PullRef } from "../pulls/reference";
import type { Pause } from "../session/workLog";
import type { Stage } from "./history";
import type { Presentation } from "./presentations";
import type { VerificationItem } from "./verification/verification";

/** One piece of evidence on a step. */
export interface EvidenceItem {
  kind: "edit" | "task" | "words" | "command" | "commit" | "pull";
  at: number;
  /** Plain text: the file as the plan's folder sees it, the task, the sentence, the command or the subject. */
  text: string;
  link: { kind: "file"; path: string } | { kind: "url"; url: string } | null;
}

export interface TrackedStep extends Step {
  /** Outlasts renumbering, moving and rewording, and is unique in its plan. */
  id: string;
  /** As the plan has it, before any guess or correction. */
  writtenStatus: Step["status"];
  basis: "declared" | "guessed" | "none";
  /** When it came to its status, if that is known. */
  since: number | null;
  startedAt: number | null;
  /** The oldest first. */
  evidence: EvidenceItem[];
  /** How many of the files that it names were changed. Null when it names none. */
  files: { done: number; total: number } | null;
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
  /** The agent moves no markers, so all that tells of progress is the evidence. */
  inferred: boolean;
  findings: Finding[];
  /** Verification has no bearing on the steps. */
  verification: VerificationItem[];
  /** When its sessions waited on the user. */
  pauses: Pause[];
  /** In the order that they joined. */
  sessions: string[];
  steps: TrackedStep[];
  /** The current step's line. */
  current: number | null;
  /** With `onlyNamed`, the plan's text is all that says that it exists. */
  pulls: { pull: PullRef; step: number | null; guessed: boolean; onlyNamed: boolean }[];
  changedAt: number;
  activeAt: number;
  problem: string | null;
}
