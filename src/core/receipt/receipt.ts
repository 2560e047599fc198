import type { Finding } from "../base/finding";
import type { Subject } from "../base/subject";
import type { ChangedFile, FileDiff } from "../changes/changedFiles";
import type { LineCount } from "../session/edit";
import type { JudgedRun, VerdictFacts } from "./verdict";

export interface ReceiptFile extends ChangedFile {
  /** From the repository's root, where it is inside it. */
  name: string;
  /** A digest of the file as it is on the disk now, whoever changed it last. */
  version?: string;
}

/** What is said of a file that no edit tool changed. */
export const SOURCE_NOTES: Record<ChangedFile["source"], string> = {
  edit: "",
  command: "by a command",
  commit: "from a commit",
};

export interface Commit {
  sha: string | null;
  subject: string;
  /** "No push seen" is for a commit that git has not told of, which the user may have pushed by hand. */
  push: "pushed" | "not pushed" | "no push seen";
  at: number;
}

/** What was done in a span, as read from tool calls and their results. It holds no source text or output. */
export interface Receipt {
  query: ReceiptQuery;
  title: string;
  /** The title for others to read, which is never a prompt. */
  heading: string;
  /** The repository's root, else the folder of the work. */
  root: string;
  /** In all the work. */
  turns: number;
  files: ReceiptFile[];
  /** The files again, for each step of the plan that changed any. The line is null for what served no step. */
  steps: (LineCount & { line: number | null; files: ReceiptFile[] })[];
  /** Every run of the agent's own, the oldest first. */
  checks: (JudgedRun & { script: string })[];
  commits: Commit[];
  /** The names of the files that were changed after the last commit. */
  changedAfterCommit: string[];
  /** As they stand at the end of all the work, whatever the span. */
  findings: Finding[];
  /** The verdict is on all the work too. */
  verdictFacts: VerdictFacts;
  /** A sentence for each thing that Waypoint cannot see. */
  unseen: string[];
}

export interface ReceiptDiff {
  file: ReceiptFile;
  diff: FileDiff;
}

/** A part of a session's or a plan's work. */
export type Span = {
  /** The span as it stood at this time. */
  until?: number;
} & (
  | { kind: "all" }
  /** From 1. Null for the last. */
  | { kind: "turn"; number: number | null }
  | { kind: "since"; at: number }
  | { kind: "step"; line: number }
);

export interface ReceiptQuery {
  subject: Subject;
  span: Span;
}

export const standingFindings = ({ findings }: Receipt, dismissed: readonly string[]): Finding[] =>
  findings.filter(({ key }) => !dismissed.includes(key));
