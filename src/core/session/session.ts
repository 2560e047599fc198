// A session is one conversation. Claude Code may spread it over several transcripts, and copy its start into others.

import type { Header } from "./header";
import { replyOf } from "./logWork";
import type { Registration } from "./registry";
import type { ToolRun } from "./toolRuns";
import type { Outline, Transcript } from "./transcript";
import type { SessionWork, Work } from "./work";
import type { Pause, WorkLog } from "./workLog";

/** A subagent's words and tasks are about its own brief, and not about the session's work. */
const DELEGATED: readonly Work["kind"][] = ["edit", "command", "commit"];

/** What is known of every session, before any of its work has been read. */
export interface Session {
  id: string;
  /** The ids that the session had before it moved to the background. */
  formerIds: readonly string[];
  configDir: string;
  registration: Registration | null;
  /** Changes whenever one of the session's transcripts does. */
  revision: string;
  header: Header;
  /** The headers of the sessions whose history this one has copied. */
  parents: readonly Header[];
}

export const cwdOf = ({ header, registration }: Pick<Session, "header" | "registration">): string =>
  registration?.cwd ?? header.cwd ?? "";

/** A session's transcripts, read whole. */
export interface Transcripts {
  main: Transcript;
  /** A workflow's agents and a lead's teammates count as subagents. */
  subagents: readonly Transcript[];
  /** Until this time, the main transcript is a copy of another session's. It is 0 unless the session is a fork. */
  forkedAt: number;
}

/** The time of the last entry that a fork has copied. */
export function forkTimeOf(fork: Outline, parents: readonly Outline[]): number {
  if (parents.length === 0) return 0;
  return [...fork.times].findLast(([uuid]) => parents.some(({ times }) => times.has(uuid)))?.[1] ?? 0;
}

/** What the main agent and its subagents logged of one kind, without what a fork has copied. */
export function ownRecords<Record extends { at: number }>(
  { main, subagents, forkedAt }: Transcripts,
  select: (log: WorkLog) => readonly Record[],
): Record[] {
  const own = select(main.log).filter(({ at }) => forkedAt === 0 || at > forkedAt);
  return [...own, ...subagents.flatMap(({ log }) => select(log))];
}

/** The one record of a session's work. Its row, its receipt and its plan's progress are all read from this. */
export interface SessionLog {
  /** In order of time. */
  work: readonly SessionWork[];
  /** The work as the transcripts have it, with what git has since shown to be undone. */
  logged: readonly SessionWork[];
  runs: readonly ToolRun[];
  /** The main agent's commands that have no result: they still run, or the session was killed. */
  openCommands: readonly { call: string; at: number; script: string }[];
  pauses: readonly Pause[];
  /** How many subagents were started and have left no transcript. */
  subagentsMissing: number;
}

/** Old versions do not record the end of a turn, so the last words count as its reply unless the agent `isBusy`. */
export function sessionLogOf(session: string, transcripts: Transcripts, isBusy: boolean): SessionLog {
  const { main, subagents, forkedAt } = transcripts;
  const hasReplied = main.state.turn.kind === "replied" && (main.state.turn.over || !isBusy);
  const work = ownRecords(transcripts, (log) =>
    log === main.log
      ? [...log.work, ...(hasReplied ? replyOf(main.state, log) : [])]
      : log.work.filter(({ kind }) => DELEGATED.includes(kind)),
  );
  const logged = work.map((one) => ({ ...one, session })).sort((a, b) => a.at - b.at);
  return {
    work: logged,
    logged,
    runs: ownRecords(transcripts, (log) => log.runs).sort((a, b) => a.at - b.at),
    openCommands: main.state.openCalls.flatMap(({ id, call, at }) =>
      call.kind === "run" ? { call: id, at, script: call.command } : [],
    ),
    pauses: main.log.pauses.filter(({ from }) => from > forkedAt),
    subagentsMissing: Math.max(0, main.log.subagentStarts.filter((at) => at > forkedAt).length - subagents.length),
  };
}
