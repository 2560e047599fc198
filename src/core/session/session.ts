import type { RecordedPullAction } from "../pulls/action";
import type { Shell } from "../shell";
import type { Work } from "../work/work";
import type { Call, Task, Teammate, TitleSource } from "./events";
import type { Handoff } from "./handoff";
import type { PlanEvent, Stamp } from "./planEvent";

/** A command with checks that was left running. */
export interface BackgroundRun {
  task: string;
  call: string;
  shell: Shell;
  command: string;
  cwd: string | null;
  exitCode: number | null;
}

export interface OpenCall {
  id: string;
  message: string | null;
  tool: string;
  call: Call;
  reportsStart: boolean;
  at: number;
}

interface Note extends Handoff {
  /** The id of the call that left it. */
  key: string;
  at: number;
}

/** A time for which the agent waited on the user. */
export interface Pause {
  from: number;
  until: number;
}

export const PAUSES_KEPT = 500;

export type Turn =
  | { kind: "running" }
  /** The agent's text is the last thing in the transcript. With `background`, its subagents outlast the turn. */
  | { kind: "replied"; message: string | null; text: string; at: number; over: boolean; background: boolean }
  | { kind: "stopped" }
  | { kind: "failed"; text: string; at: number; background: boolean };

/** A question in a turn's last words. */
export interface Ask {
  sentence: string;
  at: number;
  turnStartedAt: number;
}

/** What the turn's prompt, command and skills ask for. */
export interface Request {
  /** The names of the Markdown files in it, in lower case. */
  names: string[];
  /** The steps that it limits the work to, each as in `phase 2`. */
  steps: string[];
  /** A command or a skill runs, or the prompt speaks of a plan, so the agent may have to find the file. */
  seeksPlan: boolean;
  /** A command or a skill that carries out plans runs, so the file may have any name. */
  runsPlan: boolean;
  intent: "carry out" | "review" | "unknown";
}

/** A Markdown file that may be a plan for the session to carry out. */
export interface GivenFile extends Stamp {
  path: string;
  text: string;
  /** A prompt named it. */
  named: boolean;
  /** It was first read or written for a review, so only an order to carry it out counts. */
  forReview: boolean;
  /** The lines of the steps that work has followed so far, and when the turn of the first began. */
  followed: { steps: number[]; since: number } | null;
  carriedOut: boolean;
}

/** What one transcript has said so far. It is plain data, so that it can be kept with its offset and carried on. */
export interface Session {
  /** Where it started or moved to. Later entries follow the shell's `cd`, and this does not. */
  cwd: string | null;
  /** Where its next command starts. */
  shellCwd: string | null;
  branch: string | null;
  planName: string | null;
  version: string | null;
  titles: Partial<Record<TitleSource | "prompt", string>>;
  activeAt: number;
  promptedAt: number | null;
  /** When the user last sent a prompt from its terminal, which for a queued one is before the agent got it. */
  typedAt: number;
  /** The items of notes, of any session, that its latest prompts replied to. */
  replies: { item: string; at: number }[];
  turn: Turn;
  turnStartedAt: number;
  /** The latest of an earlier turn, if no person has spoken since. */
  earlierAsk: Ask | null;
  /** The first prompt since a plan was rejected without feedback. */
  promptAfterRejection: string | null;
  openCalls: OpenCall[];
  /** When the latest calls that have their results were made, and ended. */
  endedCalls: { at: number; endedAt: number }[];
  /** Calls cleared to run. Claude Code may write this before the call itself. */
  startedCalls: string[];
  tasks: Task[];
  /** The paths of the files that it edited or wrote, the latest last. */
  changedFiles: string[];
  /** Who it is, if it is a teammate. */
  teammate: (Teammate & { at: number }) | null;
  subagentsStarted: number;
  /** The teammates that it started. */
  teammates: (Teammate & { at: number })[];
  continuedIn: string | null;
  /** The latest of those that have ended. */
  pauses: Pause[];
  /** Claude Code's own account for a user who is away, until their next prompt. */
  recap: { text: string; at: number } | null;
  /** When a question last got its answer, or timed out. */
  answeredAt: number;
  note: Note | null;
  /** When the agent last left or cleared a note. */
  handoffAt: number;
  pullActions: RecordedPullAction[];
  /** When it last pushed, or changed a pull request. */
  pushedAt: number;
  /** The branches that it committed or pushed to, each with the last time. */
  branchWork: { name: string; at: number }[];
  planning: boolean;
  planFile: { path: string | null; text: string | null };
  planEvents: PlanEvent[];
  /** Null in a turn that carries out a plan from plan mode. */
  request: Request | null;
  /** The names of the latest Markdown files in its prompts. */
  namedFiles: string[];
  givenFiles: GivenFile[];
  /** Work is logged from the first contact with a plan, or when the reader asks: most sessions never need it. */
  logsWork: boolean;
  /** It is read for its receipt, so its work is never thinned, and has the texts of its edits and commands. */
  keepsSources: boolean;
  work: Work[];
  backgroundRuns: BackgroundRun[];
  /** The start of the last thing that the agent said. */
  lastWords: string;
  /** The last thing that the agent has said since its last edit. */
  lead: string;
}

export const emptySession = (): Session => ({
  cwd: null,
  shellCwd: null,
  branch: null,
  planName: null,
  version: null,
  titles: {},
  activeAt: 0,
  promptedAt: null,
  typedAt: 0,
  replies: [],
  turn: { kind: "stopped" },
  turnStartedAt: 0,
  earlierAsk: null,
  promptAfterRejection: null,
  openCalls: [],
  endedCalls: [],
  startedCalls: [],
  tasks: [],
  changedFiles: [],
  teammate: null,
  subagentsStarted: 0,
  teammates: [],
  continuedIn: null,
  pauses: [],
  recap: null,
  answeredAt: 0,
  note: null,
  handoffAt: 0,
  pullActions: [],
  pushedAt: 0,
  branchWork: [],
  planning: false,
  planFile: { path: null, text: null },
  planEvents: [],
  request: null,
  namedFiles: [],
  givenFiles: [],
  logsWork: false,
  keepsSources: false,
  work: [],
  backgroundRuns: [],
  lastWords: "",
  lead: "",
});
