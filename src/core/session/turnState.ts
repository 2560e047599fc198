// The second reading of a transcript: what its agent is doing now, and what it waits for.

import { excerpt } from "../base/secrets";
import { askIn } from "../language/ask";
import type { Call, Entry, Place, Result, SessionEvent, Stamp, Task } from "./events";
import type { Handoff } from "./handoff";
import { afterPrompt, itemsRepliedTo } from "./handoff";

const CALLS_KEPT = 32;
const REPLIES_KEPT = 20;
const RECAP_LIMIT = 1200;

export interface OpenCall {
  id: string;
  message: string | null;
  tool: string;
  call: Call;
  reportsStart: boolean;
  at: number;
  place: Place;
}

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

/** A state is never changed in place, so the readings can compare it before and after an event. */
export type TurnState = Readonly<{
  turn: Turn;
  turnStartedAt: number;
  planning: boolean;
  /** Where the next command starts. */
  shellCwd: string | null;
  openCalls: readonly OpenCall[];
  /** The calls that were cleared to run. Claude Code may write this before the call itself. */
  startedCalls: readonly string[];
  /** When the latest calls that have their results were made, and when they ended. */
  endedCalls: readonly { at: number; endedAt: number }[];
  /** When a question last got its answer, or timed out. */
  answeredAt: number;
  /** The latest ask of an earlier turn, if no person has spoken since. */
  earlierAsk: Ask | null;
  tasks: readonly Task[];
  /** Claude Code's own account for a user who is away, until their next prompt. */
  recap: { text: string; at: number } | null;
  note: (Handoff & Stamp) | null;
  /** When the agent last left or cleared a note. */
  handoffAt: number;
  /** The items of notes, of any session, that the latest prompts replied to. */
  replies: readonly { item: string; at: number }[];
  /** The latest commands and subagents that went to the background, and are not known to have ended. */
  backgroundTasks: readonly { task: string; call: Call; at: number }[];
  wakeUp: { at: number; reason: string; scheduledAt: number } | null;
  context: { tokens: number; at: number } | null;
  contextWindow: { tokens: number; at: number } | null;
}>;

export const BEFORE_FIRST_TURN: TurnState = {
  turn: { kind: "stopped" },
  turnStartedAt: 0,
  planning: false,
  shellCwd: null,
  openCalls: [],
  startedCalls: [],
  endedCalls: [],
  answeredAt: 0,
  earlierAsk: null,
  tasks: [],
  recap: null,
  note: null,
  handoffAt: 0,
  replies: [],
  backgroundTasks: [],
  wakeUp: null,
  context: null,
  contextWindow: null,
};

/** One event, with all that the readings need to know of its surroundings. */
export interface Moment extends Stamp {
  event: SessionEvent;
  entry: Entry;
  before: TurnState;
  after: TurnState;
  /** The call that a result answers. */
  answered: OpenCall | undefined;
}

export const startsTurn = (event: SessionEvent): boolean =>
  event.kind === "prompt" ? !event.queued : event.kind === "continuation" || event.kind === "wake";

/** What the agent asked in its last words or, failing that, in an earlier turn that no person has answered. */
export function unansweredAsk({ turn, turnStartedAt, earlierAsk }: TurnState): Ask | null {
  if (turn.kind !== "replied") return earlierAsk;
  const sentence = askIn(turn.text);
  return sentence === null ? earlierAsk : { sentence, at: turn.at, turnStartedAt };
}

type Change = Partial<TurnState>;
type EventOf<Kind> = Extract<SessionEvent, { kind: Kind }>;

/** Whatever was unanswered when a turn starts or stops will never be answered. */
const turnTo = (turn: Turn): Change => ({ turn, openCalls: [] });

const newTurn = (at: number): Change => ({ ...turnTo({ kind: "running" }), turnStartedAt: at });

/** An agent may go on although no person has spoken, as after a hook's feedback. What it asked then still stands. */
function standingAsk(state: TurnState, message: string | null): Ask | null {
  const { turn } = state;
  return turn.kind === "replied" && turn.over && turn.message !== message ? unansweredAsk(state) : state.earlierAsk;
}

function afterPromptEvent(state: TurnState, { text, queued, planning }: EventOf<"prompt">, at: number): Change {
  const replies = itemsRepliedTo(text).map((item) => ({ item, at }));
  return {
    ...(!queued && newTurn(at)),
    planning: planning ?? state.planning,
    earlierAsk: null,
    recap: null,
    note: state.note && afterPrompt(state.note, text),
    replies: [...state.replies, ...replies].slice(-REPLIES_KEPT),
  };
}

function afterWords(state: TurnState, { message, text, final }: EventOf<"say">, at: number): Change {
  const { turn, openCalls } = state;
  const start = turn.kind === "replied" && turn.message === message ? `${turn.text}\n\n` : "";
  return {
    earlierAsk: standingAsk(state, message),
    turn: { kind: "replied", message, text: start + text, at, over: final, background: false },
    openCalls: final ? [] : openCalls,
  };
}

type Success = Extract<Result, { kind: "done" }>;

function afterSuccess(
  state: TurnState,
  { id: key, call, at: calledAt }: OpenCall,
  result: Success,
  at: number,
): Change {
  const { tasks, backgroundTasks } = state;
  const { taskId, notes, agentTask, wakesAt } = result;
  switch (call.kind) {
    case "run":
    case "delegate": {
      const task = notes?.background ?? agentTask;
      if (task === undefined) return {};
      return { backgroundTasks: [...backgroundTasks.slice(1 - CALLS_KEPT), { task, call, at: calledAt }] };
    }
    case "other":
      if (call.wakeReason === undefined) return {};
      return { wakeUp: wakesAt === undefined ? null : { at: wakesAt, reason: call.wakeReason, scheduledAt: at } };
    case "present":
      return { planning: false };
    case "addTask": {
      const id = taskId ?? key;
      return { tasks: [...tasks.filter((task) => task.id !== id), { id, title: call.title, status: "pending" }] };
    }
    case "changeTask": {
      const { id, title, status } = call;
      if (status === "deleted") return { tasks: tasks.filter((task) => task.id !== id) };
      const changed = (task: Task): Task => ({ id, title: title ?? task.title, status: status ?? task.status });
      return { tasks: tasks.map((task) => (task.id === id ? changed(task) : task)) };
    }
    case "listTasks":
      return { tasks: call.tasks };
    case "handoff":
      if (call.note === "empty") return {};
      return { note: call.note === "clear" ? null : { ...call.note, key, at }, handoffAt: at };
    default:
      return {};
  }
}

export const asksUser = ({ kind }: Call): boolean => kind === "ask" || kind === "present";

function afterResult(state: TurnState, { id, result }: EventOf<"result">, at: number): Change {
  const index = state.openCalls.findIndex((open) => open.id === id);
  const answered = state.openCalls[index];
  if (answered === undefined) return {};
  const userSpoke = asksUser(answered.call) && (result.kind === "done" || result.kind === "rejected");
  return {
    // A call of an earlier message can only still be open because the line with its result was damaged.
    openCalls: state.openCalls.filter((open, i) => i > index || (i < index && open.message === answered.message)),
    endedCalls: [...state.endedCalls.slice(1 - CALLS_KEPT), { at: answered.at, endedAt: at }],
    earlierAsk: userSpoke ? null : state.earlierAsk,
    answeredAt: answered.call.kind === "ask" ? at : state.answeredAt,
    ...(result.kind === "done" && afterSuccess(state, answered, result, at)),
  };
}

function changeBy(state: TurnState, event: SessionEvent, at: number, place: Place): Change {
  const { turn } = state;
  switch (event.kind) {
    case "prompt":
      return afterPromptEvent(state, event, at);
    case "continuation":
      return { ...newTurn(at), planning: false };
    case "wake":
      return { ...newTurn(at), earlierAsk: unansweredAsk(state) };
    case "interrupt":
      return turnTo({ kind: "stopped" });
    case "apiError":
      return turnTo({ kind: "failed", text: event.text, at, background: false });
    case "say":
      return afterWords(state, event, at);
    case "turnEnd": {
      const { background } = event;
      if (turn.kind === "failed") return { turn: { ...turn, background } };
      return turnTo(turn.kind === "replied" ? { ...turn, over: true, background } : { kind: "stopped" });
    }
    case "call": {
      const { id, message, tool, call, reportsStart } = event;
      const openCalls = [...state.openCalls, { id, message, tool, call, reportsStart, at, place }];
      return { turn: { kind: "running" }, earlierAsk: standingAsk(state, message), openCalls };
    }
    case "callStarted":
      return { startedCalls: [...state.startedCalls.slice(1 - CALLS_KEPT), event.id] };
    case "result":
      return afterResult(state, event, at);
    case "backgroundEnded":
    case "backgroundStopped":
      return { backgroundTasks: state.backgroundTasks.filter(({ task }) => task !== event.task) };
    case "planMode":
      return { planning: event.planning };
    case "recap":
      return { recap: event.text === "" ? null : { text: excerpt(event.text, RECAP_LIMIT), at } };
    default:
      return {};
  }
}

export const stateAfter = (state: TurnState, event: SessionEvent, at: number, place: Place): TurnState =>
  Object.assign({ ...state }, changeBy(state, event, at, place));
