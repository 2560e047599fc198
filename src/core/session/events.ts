// What an agent's transcript says, as plain events. This is all that the rules know of it.

import type { PullRef } from "../pulls/reference";
import type { Shell } from "../shell";
import type { EditText, Replacement } from "./edit";
import type { Handoff } from "./handoff";

export interface Question {
  text: string;
  options: { label: string; description: string }[];
}

export interface Task {
  id: string;
  title: string;
  status: "pending" | "active" | "done";
}

/** What a tool call sets out to do, as far as Waypoint cares. */
export type Call =
  | { kind: "ask"; questions: Question[] }
  | { kind: "present"; text: string | null; path: string | null }
  /** `content` and `replacements` are empty unless the file may be a plan. */
  | { kind: "write"; path: string; content: string; input: EditText }
  | { kind: "edit"; path: string; replacements: Replacement[]; input: EditText }
  | { kind: "run"; shell: Shell; command: string; readsTask?: string }
  | { kind: "addTask"; title: string }
  | { kind: "changeTask"; id: string; title: string | null; status: Task["status"] | "deleted" | null }
  | { kind: "listTasks"; tasks: Task[] }
  | { kind: "handoff"; note: Handoff | "clear" | "empty" }
  | { kind: "delegate"; description: string }
  /** A forge's own tool, whose result names the pull request. */
  | { kind: "pullTool"; effect: "created" | "changed"; target: string | null }
  /** `readsTask`: the background task whose output it asks for. `targetIs`: it reads that file, or runs that skill.
   * `mayWrite`: it is an MCP server's tool. `writes`: that tool is given this path and a new text. */
  | {
      kind: "other";
      target: string | null;
      readsTask?: string;
      targetIs?: "file" | "skill";
      mayWrite?: true;
      /** That tool's name without its server's. */
      shortName?: string;
      writes?: string;
      /** Why the agent schedules a wake-up. */
      wakeReason?: string;
    };

/** What the agent was shown of a file, from a 1-based line on. */
export interface FileText {
  text: string;
  line: number;
  isWhole: boolean;
}

export type EditCall = Extract<Call, { kind: "write" | "edit" }>;

export type Run = Extract<Call, { kind: "run" }>;

/** A member of a team of agents. */
export interface Teammate {
  team: string;
  name: string;
}

/** What a result says of a command besides its output. */
export interface CommandNotes {
  /** The output without those words. */
  printed?: string;
  /** The result holds only the start of the output. */
  isCut?: true;
  /** The command never started, or was stopped before its end. */
  end?: "cancelled" | "stopped";
  /** The user ran it, and Claude Code does not record how such a command exits. */
  hasNoStatus?: true;
  /** The id of the task as which it runs on. */
  background?: string;
  /** The exit code of a command that failed. */
  failedWith?: number;
  /** The exit code of the background task that was asked about. */
  exitCode?: number;
  /** Claude Code saw tests or another check fail, under the exit status of another program. */
  hiddenFailure?: "tests" | "other";
  /** A commit that Claude Code saw the command make. */
  commit?: { sha: string; branch: string | null; amends: boolean };
  /** A branch that Claude Code saw the command push to. */
  pushedTo?: string;
}

export interface RecordedChange {
  path: string;
  isDeleted: boolean;
  /** It has no hunks for a file past the first few. */
  text: EditText;
}

export type Result =
  | {
      kind: "done";
      output: string;
      notes?: CommandNotes;
      taskId: string | null;
      plan: string | null;
      planPath: string | null;
      /** The pull request that the agent saw a command act on. */
      pull: PullRef | number | null;
      /** The teammate that it started, if that has a transcript of its own. */
      teammate: Teammate | null;
      /** The subagent that it started is still at work. */
      runsOn?: boolean;
      /** The id of the task as which that subagent runs on. */
      agentTask?: string;
      /** The time of the wake-up that it scheduled. */
      wakesAt?: number;
      /** Empty unless the call changed a file. */
      edit: EditText;
      /** The files that a command changed, where Claude Code recorded them. */
      changes?: RecordedChange[];
      /** The text of the file that the call read. */
      file?: FileText;
    }
  | { kind: "rejected"; feedback: string | null }
  /** By a hook, a mod or a permission rule, and not by the user. */
  | { kind: "denied"; reason: string }
  | { kind: "failed"; output: string; notes?: CommandNotes };

/** The result of a call that ran. */
export type Ended = Extract<Result, { kind: "done" | "failed" }>;

export type TitleSource = "user" | "model";

export type SessionEvent =
  /** The user's own words. A queued prompt was typed while a turn ran, and does not start one. */
  | { kind: "prompt"; text: string; queued: boolean; planning: boolean | null; fromPanel?: true }
  /** The first message after approve-and-clear-context. */
  | { kind: "continuation"; plan: string; from: string | null }
  /** A turn that no person started: a task notification, a schedule or a teammate's message. */
  | { kind: "wake" }
  /** Lines that a monitored command printed. */
  | { kind: "backgroundPrinted"; task: string; output: string }
  | { kind: "backgroundEnded"; task: string; exitCode: number }
  /** A subagent has ended, or a command with no exit code. */
  | { kind: "backgroundStopped"; task: string }
  /** A command that the user ran with `!`, and then what it printed. */
  | { kind: "typedCommand"; run: Run }
  | { kind: "typedResult"; result: Ended }
  | { kind: "interrupt" }
  | { kind: "say"; message: string | null; text: string; final: boolean }
  /** `reportsStart`: a `callStarted` follows once it is cleared to run, unless it only reads. */
  | { kind: "call"; id: string; message: string | null; tool: string; call: Call; reportsStart: boolean }
  | { kind: "callStarted"; id: string }
  | { kind: "result"; id: string; result: Result }
  /** `background`: subagents or workflows of its own run on. */
  | { kind: "turnEnd"; background: boolean }
  | { kind: "apiError"; text: string }
  | { kind: "planMode"; planning: boolean; path: string | null }
  /** The plan, attached again after a compaction. */
  | { kind: "planReminder"; path: string; text: string | null }
  /** A Markdown file that came with a prompt, as by an @-mention. */
  | { kind: "attachedFile"; path: string; file: FileText }
  | { kind: "recap"; text: string }
  | { kind: "pullLink"; url: string }
  /** `sumsUp`: the uuid of the entry that the title is for, which may be another session's. */
  | { kind: "title"; source: TitleSource; text: string; sumsUp?: string }
  | { kind: "move"; cwd: string }
  /** This transcript is a teammate's. */
  | { kind: "joinedTeam"; teammate: Teammate }
  /** The conversation goes on as a background job, under another id. */
  | { kind: "continuedIn"; session: string };

export interface Stamp {
  /** The id of the call or entry behind it. A fork copies these, so a copied event is known for the same one. */
  key: string;
  at: number;
}

/** Where a line stands in a transcript, in bytes. */
export interface Place {
  file: string;
  offset: number;
  length: number;
}

/** One line of a transcript, with nothing left of its field names. */
export interface Entry {
  place: Place;
  uuid: string | null;
  /** The session that this entry was copied from, where Claude Code says so. */
  forkedFrom: string | null;
  at: number | null;
  cwd: string | null;
  branch: string | null;
  /** What the session's own plan file is called, without `.md`. */
  planName: string | null;
  version: string | null;
  /** The size of the context, where the entry gives it. */
  contextTokens?: number;
  /** How many tokens the context can hold. */
  contextWindow?: number;
  /** Whether Anthropic's chat panel ran the session. Null where the line does not say. */
  inChatPanel: boolean | null;
  events: SessionEvent[];
}
