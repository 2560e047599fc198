// Which of a session's open calls the dialog on screen is for.
//
// The dialogs of all its agents queue in order of arrival. The registry gives the time of the first, and says nothing
// when another joins or the queue moves on. A subagent's running command looks just like one that waits.

import { simpleCommandsIn } from "../shell";
import { onlyLooks } from "../shell/commandKinds";
import type { Call, Question } from "./events";
import type { Registration } from "./registry";
import type { OpenCall, TurnState } from "./turnState";

/** The registry changed 0.1 to 0.5 s after the call that opened a dialog, wherever that was measured. */
const OPENS_WITHIN_MS = 1000;

export type Dialog =
  | { kind: "question"; questions: Question[] }
  | { kind: "approval" }
  /** `tool` is null until the call has reached the transcript. */
  | { kind: "permission"; tool: string | null; target: string | null };

/** The dialog that is most likely on screen, with the rest of the queue. */
export type DialogQueue = Dialog & {
  fromSubagent: boolean;
  /** Other dialogs that may be the one on screen, for all that the files tell. */
  alternatives: Dialog[];
  /** Further calls in the queue. Unless `exact`, some of them may be running. */
  behind: { count: number; exact: boolean };
  /** The dialog's call, if it came on screen as the queue moved on. */
  laterCall?: string;
};

/** The turn states of a session's main agent and its subagents. */
export interface Agents {
  main: TurnState;
  subagents: readonly TurnState[];
}

interface Candidate {
  call: string;
  dialog: Dialog;
  fromSubagent: boolean;
  /** When it may have asked: as it was made, or as the call before it ended. The last is the likeliest. */
  times: number[];
  mayBeRunning: boolean;
}

function dialogOf({ tool, call }: OpenCall): Dialog {
  if (call.kind === "ask") return { kind: "question", questions: call.questions };
  if (call.kind === "present") return { kind: "approval" };
  if (call.kind === "run") return { kind: "permission", tool, target: call.command };
  return { kind: "permission", tool, target: "path" in call ? call.path : "target" in call ? call.target : null };
}

/** The calls of one message run side by side if they only read. Any other waits for those before it, and holds up those after it. */
function runsSideBySide(call: Call): boolean {
  if (call.kind === "run") return simpleCommandsIn(call.command, call.shell).every(onlyLooks);
  return call.kind === "other" || call.kind === "delegate";
}

const ENDS_AT_ONCE: readonly Call["kind"][] = ["ask", "present", "write", "edit"];

function candidatesOf({ openCalls, startedCalls, endedCalls }: TurnState, fromSubagent: boolean): Candidate[] {
  const firstAlone = openCalls.findIndex(({ call }) => !runsSideBySide(call));
  const isAlone = firstAlone === 0;
  const lastEnd = endedCalls.at(-1)?.endedAt ?? 0;
  return openCalls
    .slice(0, firstAlone === -1 ? undefined : Math.max(1, firstAlone))
    .filter(({ id, call }) => !startedCalls.includes(id) && call.kind !== "delegate")
    .map((open) => ({
      call: open.id,
      dialog: dialogOf(open),
      fromSubagent,
      times: lastEnd <= open.at ? [open.at] : isAlone ? [lastEnd] : [open.at, lastEnd],
      mayBeRunning: !ENDS_AT_ONCE.includes(open.call.kind) && !(isAlone && open.reportsStart),
    }));
}

const askedAt = ({ times }: Candidate): number => times.at(-1) ?? 0;

/** When the calls that were cleared to run since `since` were made, or could start. */
function answeredCallTimes({ openCalls, startedCalls, endedCalls }: TurnState, since: number): number[] {
  const answered = [
    ...openCalls.filter(({ id }) => startedCalls.includes(id)),
    ...endedCalls.filter(({ at, endedAt }) => at <= since && since < endedAt),
  ];
  return answered.map(({ at }) => at);
}

interface Queue {
  /** The likeliest first. */
  queue: Candidate[];
  /** How many calls at the head of the queue have an unknown order. */
  tied: number;
  /** The dialog that the registry told of has been answered. */
  hasMovedOn?: true;
}

function queueOf({ main, subagents }: Agents, registration: Registration): Queue {
  const { changedAt, startedAt } = registration;
  const couldOpen = (time: number): boolean => changedAt - OPENS_WITHIN_MS <= time && time <= changedAt;
  const all = [
    ...candidatesOf(main, false),
    ...subagents.flatMap((agent) => candidatesOf(agent, true)).filter((one) => askedAt(one) >= startedAt),
  ].sort((a, b) => askedAt(a) - askedAt(b));
  const openers = all.filter(({ times }) => times.some(couldOpen));
  const later = all.filter((one) => !openers.includes(one) && askedAt(one) > changedAt);
  // A hook, or auto mode's classifier, may have kept the first dialog back for longer than usual.
  const earlier = all.filter((one) => !openers.includes(one) && !later.includes(one)).reverse();
  const waiting = earlier.filter(({ mayBeRunning }) => !mayBeRunning);
  if (openers.length > 0) {
    // A subagent that was stopped leaves its call open for good.
    const tied = [...waiting.filter(({ fromSubagent }) => !fromSubagent), ...openers];
    return { queue: [...tied, ...later], tied: tied.length };
  }

  const hasMovedOn = [main, ...subagents].some((agent) => answeredCallTimes(agent, changedAt).some(couldOpen));
  if (hasMovedOn && later.length > 0) return { queue: later, tied: 0, hasMovedOn };
  return { queue: [...(waiting.length > 0 ? waiting : earlier), ...later], tied: 0 };
}

function dialogQueue([first, ...rest]: [Candidate, ...Candidate[]], tied: number): DialogQueue {
  // Each one that may have been allowed already lets the next one be on screen.
  const surelyWaiting = [first, ...rest].findIndex(({ mayBeRunning }) => !mayBeRunning);
  const possible = Math.max(tied - 1, surelyWaiting === -1 ? rest.length : surelyWaiting);
  const behind = rest.slice(possible);
  return {
    ...first.dialog,
    fromSubagent: first.fromSubagent,
    alternatives: rest.slice(0, possible).map(({ dialog }) => dialog),
    behind: { count: behind.length, exact: behind.every(({ mayBeRunning }) => !mayBeRunning) },
  };
}

const alone = (dialog: Dialog): DialogQueue =>
  dialogQueue([{ call: "", dialog, fromSubagent: false, times: [], mayBeRunning: false }], 0);

const untoldQuestion = (text: string): DialogQueue => alone({ kind: "question", questions: [{ text, options: [] }] });

/** The registry has one word for a menu and a notice. A notice holds up a call, while a call runs on behind a menu. */
export function noticeOf(main: TurnState, { startedAt }: Registration): DialogQueue | null {
  const isHeldUp = candidatesOf(main, false).some((one) => askedAt(one) >= startedAt);
  return isHeldUp ? untoldQuestion("A notice has stopped the turn.") : null;
}

/** The question of an MCP server's form is not on disk, but the open call names its tool. */
function formOf({ openCalls }: TurnState): DialogQueue | undefined {
  const open = openCalls.find(({ call }) => call.kind === "pullTool" || (call.kind === "other" && call.mayWrite));
  return open && untoldQuestion(`${open.tool} asks for input.`);
}

/** For a session that the registry says is at a dialog. Null if the transcript shows that it has been answered. */
export function dialogsOf(agents: Agents, registration: Registration): DialogQueue | null {
  const { queue, tied, hasMovedOn } = queueOf(agents, registration);
  const [first, ...rest] = queue;
  if (registration.activity !== "question") {
    if (first === undefined) return alone({ kind: "permission", tool: null, target: null });
    return { ...dialogQueue([first, ...rest], tied), ...(hasMovedOn && { laterCall: first.call }) };
  }

  const question = queue.find(({ dialog }) => dialog.kind === "question");
  if (question) return dialogQueue([question, ...queue.slice(queue.indexOf(question) + 1)], 0);
  const { answeredAt } = agents.main;
  if (answeredAt <= registration.changedAt) return formOf(agents.main) ?? alone({ kind: "question", questions: [] });
  const [next, ...behind] = queue.filter((one) => registration.changedAt < askedAt(one) && askedAt(one) < answeredAt);
  return next ? { ...dialogQueue([next, ...behind], 0), laterCall: next.call } : null;
}

export interface AskingCall {
  id: string;
  askedAt: number;
}

/** The main agent's call whose dialog is on screen. Null unless the files leave no doubt. */
export function callOnScreen(agents: Agents, registration: Registration): AskingCall | null {
  if (registration.activity !== "permission" && registration.activity !== "question") return null;
  const shown = dialogsOf(agents, registration);
  if (shown === null || shown.fromSubagent || shown.alternatives.length > 0) return null;
  const { queue } = queueOf(agents, registration);
  const first = queue.find(({ dialog }) => dialog.kind === shown.kind);
  return first && !first.fromSubagent ? { id: first.call, askedAt: askedAt(first) } : null;
}
