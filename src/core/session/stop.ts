import type { Agents, AskingCall } from "./dialogs";
import { callOnScreen, type DialogQueue, dialogsOf, noticeOf } from "./dialogs";
import { type Activity, activityOf } from "./now";
import type { Registration } from "./registry";
import type { SessionLog, Transcripts } from "./session";
import type { TurnState } from "./turnState";
import { unansweredAsk } from "./turnState";

/** Why a live session has stopped for the user. */
export type Stop = { key: string; since: number } & (
  | DialogQueue
  | { kind: "error"; text: string }
  /** `isDeclared`: Claude Code itself recorded the ask, so it is no guess. */
  | { kind: "prose"; sentence: string; turnStartedAt: number; isDeclared?: true }
);

/** The registry says `busy` for a new turn, and also for agents and teammates that outlast the old one. */
function isTurnOver({ main, subagents }: Transcripts, { activity, changedAt }: Registration): boolean {
  const { turn } = main.state;
  if (turn.kind !== "replied" && turn.kind !== "failed") return false;
  if (activity !== "busy") return true;
  if (turn.kind === "replied" && !turn.over) return false;
  return turn.background || changedAt <= turn.at || subagents.some(({ header }) => header.activeAt > turn.at);
}

function afterTurn(transcripts: Transcripts, registration: Registration): Stop | null {
  const { session, driver, startedAt, changedAt, needs } = registration;
  const { turn, earlierAsk } = transcripts.main.state;
  const isOver = isTurnOver(transcripts, registration);
  // An error from before this process was seen by whoever started it.
  if (isOver && turn.kind === "failed" && turn.at >= startedAt)
    return { kind: "error", key: `error ${session} ${turn.at}`, since: turn.at, text: turn.text };
  if (needs !== undefined) {
    const since = "at" in turn ? turn.at : changedAt;
    const { turnStartedAt } = transcripts.main.state;
    return { kind: "prose", key: `prose ${session} ${since}`, since, sentence: needs, turnStartedAt, isDeclared: true };
  }
  // No person reads what a script's session replies.
  if (driver === "program") return null;
  const ask = isOver ? unansweredAsk(transcripts.main.state) : earlierAsk;
  if (ask === null) return null;
  const { sentence, at, turnStartedAt } = ask;
  return { kind: "prose", key: `prose ${session} ${at}`, since: at, sentence, turnStartedAt };
}

const agentsOf = ({ main, subagents }: Transcripts): Agents => ({
  main: main.state,
  subagents: subagents.map(({ state }) => state),
});

/** The transcript alone cannot tell a dialog from a running tool, and the registry alone cannot tell which dialog. */
function stopOf(transcripts: Transcripts, registration: Registration): Stop | null {
  const { session, activity, changedAt } = registration;
  if (activity === "starting") return null;
  const notice = activity === "menu" && noticeOf(transcripts.main.state, registration);
  if (notice) return { ...notice, key: `dialog ${session} ${changedAt}`, since: changedAt };
  if (activity !== "permission" && activity !== "question") return afterTurn(transcripts, registration);
  const dialogs = dialogsOf(agentsOf(transcripts), registration);
  // The registry may speak before the transcript does, so it alone identifies the first dialog of a queue.
  const key = `dialog ${session} ${changedAt} ${dialogs?.laterCall ?? ""}`.trimEnd();
  return dialogs && { ...dialogs, key, since: changedAt };
}

/** Null while a turn or its subagents go on, and after the user has interrupted it. */
function turnEndOf({ turn }: TurnState, { activity }: Registration): number | null {
  if (!("at" in turn) || activity === "busy" || (activity === "background" && turn.background)) return null;
  // Old versions do not record the end of a turn.
  return turn.kind === "failed" || turn.over || activity === "idle" ? turn.at : null;
}

/** What the turn state and the registry together say of a live session. */
export interface LiveState {
  stop: Stop | null;
  /** The main agent's call whose dialog is known to be on screen. */
  callOnScreen: AskingCall | null;
  turnEndedAt: number | null;
  activity: Activity;
  changedFiles: string[];
}

export const liveStateOf = (transcripts: Transcripts, { work }: SessionLog, registration: Registration): LiveState => ({
  stop: stopOf(transcripts, registration),
  callOnScreen: callOnScreen(agentsOf(transcripts), registration),
  turnEndedAt: turnEndOf(transcripts.main.state, registration),
  activity: activityOf(transcripts, registration),
  changedFiles: [...new Set(work.flatMap((one) => (one.kind === "edit" ? one.path : [])))],
});
