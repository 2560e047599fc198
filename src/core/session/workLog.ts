// The third reading of a transcript: all that was asked and done, once, with places in the file for long texts.

import type { RecordedPullAction } from "../pulls/action";
import type { Run, Stamp } from "./events";
import type { Printed } from "./fileReads";
import type { ToolRun } from "./toolRuns";
import type { OpenCall } from "./turnState";
import type { Origin, Work } from "./work";

/** A time for which the agent waited on the user. */
export interface Pause {
  from: number;
  until: number;
}

/** Something that the agent was given to work from. */
export type Given = Stamp &
  /** `mentions`: the Markdown files that it names. `runsCommand`: it is a slash command. */
  (
    | { kind: "prompt"; mentions: string[]; runsCommand: boolean; queued: boolean; origin: Origin }
    | { kind: "skill"; name: string }
    /** A Markdown file that the agent read, or that came with a prompt. */
    | { kind: "file"; path: string; origin: Origin; printed?: Printed }
  );

export type GivenRead = Extract<Given, { kind: "file" }>;

/** A command with checks that was left running. */
export interface BackgroundRun extends Pick<Run, "shell" | "command"> {
  task: string;
  call: string;
  cwd: string | null;
  exitCode: number | null;
}

export interface WorkLog {
  work: Work[];
  runs: ToolRun[];
  given: Given[];
  /** Where the last thing that the agent said in each turn is. */
  lastWords: { at: number; origin: Origin }[];
  /** What happened in plan mode, and which plans the prompts named. */
  planEvents: PlanEvent[];
  pullActions: RecordedPullAction[];
  /** When the agent last pushed, or changed a pull request. */
  pushedAt: number;
  /** The branches that the agent committed or pushed to, each with the last time. */
  branchWork: { name: string; at: number }[];
  pauses: Pause[];
  /** When each subagent was started. */
  subagentStarts: number[];
  /** What the log carries from one entry to the next. */
  pending: {
    /** The last thing that the agent has said since its last edit. */
    lead: string;
    /** The steps that the turn's prompt limits the work to. */
    orderedSteps: string[];
    backgroundRuns: BackgroundRun[];
    /** The user's own command, until its output comes. */
    typed: Pick<OpenCall, "id" | "call" | "at" | "place"> | null;
    planFile: { path: string | null; text: string | null };
    /** The first prompt since a plan was rejected without feedback. */
    promptAfterRejection: string | null;
  };
}

export const emptyLog = (): WorkLog => ({
  work: [],
  runs: [],
  given: [],
  lastWords: [],
  planEvents: [],
  pullActions: [],
  pushedAt: 0,
  branchWork: [],
  pauses: [],
  subagentStarts: [],
  pending: {
    lead: "",
    orderedSteps: [],
    backgroundRuns: [],
    typed: null,
    planFile: { path: null, text: null },
    promptAfterRejection: null,
  },
});

export type Verdict =
  | { kind: "pending" }
  | { kind: "approved" }
  /** `afterEsc`: the feedback is the prompt that followed. */
  | { kind: "rejected"; feedback: string | null; afterEsc?: true }
  | { kind: "denied"; reason: string }
  /** The call was an error, and the user saw nothing. */
  | { kind: "failed" };

/** Something that happened to a plan. */
export type PlanEvent = Stamp &
  (
    | { kind: "planning"; on: boolean }
    /** An edit of any Markdown file. The text is known only for the session's plan, which is a `draft` in plan mode. */
    | { kind: "edited"; path: string; text: string | null; draft: boolean }
    | { kind: "presented"; path: string | null; text: string; verdict: Verdict }
    | { kind: "continued"; text: string; from: string | null }
    | { kind: "reminded"; path: string; text: string | null }
    /** The session's work follows the steps of a file that it was given. With no session, a tracked file's next plan. */
    | { kind: "carriedOut"; path: string; text: string }
    /** A prompt named this file, perhaps by a relative path. */
    | { kind: "mentioned"; path: string }
    /** Once `stopped`, it only keeps the plan known. */
    | { kind: "tracked"; path: string; stopped?: true }
  );
