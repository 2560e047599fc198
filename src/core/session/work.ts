import type { Check } from "../checks/check";
import type { Claim } from "../language/report";
import type { Shell } from "../shell";
import type { EditText, LineCount } from "./edit";
import type { Place } from "./events";

/** Where the log read something: a call and its result, or with no `call` one entry. */
export interface Origin {
  call: string | null;
  places: readonly Place[];
}

export interface CommandText {
  script: string;
  output: string;
}

/** A file or folder that a command moved, or with no `to` removed. */
export interface Move {
  from: string;
  to: string | null;
}

/**
 * Something that a session did. The log keeps an `origin` in place of source text and output. A receipt reads that into
 * `source`. Neither is ever stored.
 */
export type Work = { at: number } & (
  | { kind: "prompt" /** The steps that the user says are not done. */; left?: string[] }
  | ({
      kind: "edit";
      path: string;
      /** What the agent said just before. */
      lead: string;
      /** The edit changed a marker or another sign of status. */
      marks: boolean;
      created: boolean;
      deleted?: true;
      /** When the edit tool was called. */
      startedAt?: number;
      /** No edit tool made it: a command or an MCP tool did, or only a commit shows it. */
      by?: "command" | "commit";
      call?: string;
      /** Git's ids of its texts, where only git has seen it. `before` is from before the work, or from a commit. */
      blobs?: { before: string | null; after: string | null };
      /** Why the change may not be the session's. */
      doubt?: string;
      /** A commit shows the edit, and no command before that could have made it. So it may be older than any check. */
      isUndated?: true;
      origin?: Origin;
      source?: EditText;
    } & LineCount)
  /** Someone else changed a file in the session's checkout, or git brought the change in. */
  | { kind: "outside"; path: string }
  | { kind: "task"; text: string; status: "pending" | "active" | "done" | "deleted" }
  /** A sentence that names steps, each as in `step 3` or `wp 2`. Or the description of a subagent's job. */
  | { kind: "words"; text: string; names: string[]; done: boolean; delegated?: "started" | "returned" }
  | {
      kind: "command";
      call: string;
      shell: Shell;
      /** The script's start, up to a commit's message or a here-document, with secrets masked. */
      text: string;
      /** By its exit status, or by one of its checks. */
      failed: boolean;
      /** Absent when it is 0 or was not recorded. */
      exitCode?: number;
      /** The command was refused or cancelled, and is logged only for the checks that it set out to run. */
      neverRan?: true;
      /** The command was stopped, or went on in the background, so that `failed` may not be how it ended. */
      unfinished?: true;
      /** Git or Claude Code has told what it changed, so its text need not. */
      isSeen?: true;
      checks: Check[];
      moves: Move[];
      /** Local branches, with `HEAD` for one whose name is not known. */
      pushed: string[];
      origin?: Origin;
      /** Where a later call showed the output of a command that ran in the background. */
      outputOrigin?: Origin;
      source?: CommandText;
    }
  /** `pushed` is absent until git has confirmed the commit. */
  | { kind: "commit"; text: string; sha: string | null; branch: string | null; amends: boolean; pushed?: boolean }
  | { kind: "pull"; url: string }
  /** The end of a turn, whose words may say that work is left. `ordered`: its prompt asked for just these steps. */
  | { kind: "reply"; text: string; claim: Claim; ordered?: string[] }
);

export type SessionWork = Work & { session: string };

export type WorkOf<Kind extends Work["kind"]> = Extract<Work, { kind: Kind }>;

export const hasFailedCheck = (checks: readonly Check[]): boolean =>
  checks.some(({ source, outcome }) => source !== "ci" && outcome === "failed");

/** How much is kept of a commit's or a task's subject. */
export const SUBJECT_LIMIT = 120;

/** Less than the time between any two entries of a transcript. */
const MOMENT_MS = 1 / 2048;

export const justBefore = (at: number): number => at - MOMENT_MS;
export const justAfter = (at: number): number => at + MOMENT_MS;
