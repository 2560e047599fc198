import { excerpt, lineExcerpt } from "../secrets";
import { noteBackgroundEnd } from "../work/backgroundRuns";
import { withNeededInput } from "../work/editWork";
import { logWork } from "../work/logWork";
import { unansweredAsk } from "./ask";
import { noteAction, ticksBox } from "./carryOut";
import type { Call, Entry, Result, SessionEvent, Task } from "./events";
import {
  noteEdit,
  noteMentions,
  notePresentation,
  notePromptAfterPlan,
  noteVerdict,
  setPlanning,
  setPlanPath,
} from "./foldPlans";
import { noteLink, notePullTool, noteRun } from "./foldPulls";
import { dropGivenFiles, fileReadBy, noteFile } from "./givenFiles";
import { afterPrompt, itemsRepliedTo } from "./handoff";
import type { Stamp } from "./planEvent";
import { noteRequest, noteSkill } from "./request";
import { PAUSES_KEPT, type Session, type Turn } from "./session";
import { planHeading, promptTitle, TITLE_LIMIT } from "./title";

const FILES_KEPT = 200;
const CALLS_KEPT = 32;
const REPLIES_KEPT = 20;
const RECAP_LIMIT = 1200;
/** Enough to order two entries, and too little to move either past an entry of another file. */
const TICK_MS = 1 / 1024;

function notePause(session: Session, from: number, until: number): void {
  if (until > from && session.pauses.push({ from, until }) > PAUSES_KEPT) session.pauses.shift();
}

/** Whatever was unanswered when a turn starts or stops will never be answered. */
function turnTo(session: Session, turn: Turn): void {
  session.turn = turn;
  session.openCalls = [];
}

function startTurn(session: Session, at: number): void {
  turnTo(session, { kind: "running" });
  session.turnStartedAt = at;
  session.continuedIn = null;
}

/** The agent goes on although no person has spoken, as after a hook's feedback, so what it asked still stands. */
function keepAskOfEndedTurn(session: Session, message: string | null): void {
  const { turn } = session;
  if (turn.kind === "replied" && turn.over && turn.message !== message) session.earlierAsk = unansweredAsk(session);
}

function changedTasks(tasks: Task[], change: Extract<Call, { kind: "changeTask" }>): Task[] {
  const { id, title, status } = change;
  if (status === "deleted") return tasks.filter((task) => task.id !== id);
  return tasks.map((task) =>
    task.id === id ? { id, title: title ?? task.title, status: status ?? task.status } : task,
  );
}

function noteChangedFile({ changedFiles }: Session, path: string): void {
  const index = changedFiles.lastIndexOf(path);
  if (index !== -1) changedFiles.splice(index, 1);
  if (changedFiles.push(path) > FILES_KEPT) changedFiles.shift();
}

/** A call changes the session only once it has succeeded. */
function takeEffect(session: Session, call: Call, result: Extract<Result, { kind: "done" }>, stamp: Stamp): void {
  const read = fileReadBy(call, session);
  if (read) noteFile(session, read, result.file ?? { text: result.output, line: 1, isWhole: true }, "read", stamp);
  switch (call.kind) {
    case "write":
    case "edit":
      noteChangedFile(session, call.path);
      noteEdit(session, call, stamp);
      noteAction(session, { kind: ticksBox(call) ? "tick" : "edit", path: call.path });
      break;
    case "other":
      if (call.targetIs === "skill") noteSkill(session, call.target ?? "");
      break;
    case "delegate":
      session.subagentsStarted++;
      if (result.teammate) session.teammates.push({ ...result.teammate, at: stamp.at });
      break;
    case "pullTool":
      notePullTool(session, call.effect, result.output, stamp.at);
      break;
    case "addTask": {
      const id = result.taskId ?? stamp.key;
      session.tasks = [...session.tasks.filter((task) => task.id !== id), { id, title: call.title, status: "pending" }];
      noteAction(session, { kind: "task", title: call.title });
      break;
    }
    case "changeTask":
      session.tasks = changedTasks(session.tasks, call);
      break;
    case "listTasks":
      session.tasks = call.tasks;
      for (const { title } of call.tasks) noteAction(session, { kind: "task", title });
      break;
    case "handoff":
      if (call.note === "empty") break;
      session.note = call.note === "clear" ? null : { ...call.note, ...stamp };
      session.handoffAt = stamp.at;
      break;
  }
}

type Folds = {
  [Kind in SessionEvent["kind"]]: (
    session: Session,
    event: Extract<SessionEvent, { kind: Kind }>,
    stamp: Stamp,
  ) => void;
};

const FOLDS: Folds = {
  prompt(session, { text, queued, planning }, stamp) {
    if (!queued && "at" in session.turn) notePause(session, session.turn.at, stamp.at);
    if (!queued) startTurn(session, stamp.at);
    session.earlierAsk = null;
    session.recap = null;
    if (planning !== null) setPlanning(session, planning, stamp);
    session.promptedAt = stamp.at;
    session.note &&= afterPrompt(session.note, text);
    session.replies = [...session.replies, ...itemsRepliedTo(text).map((item) => ({ item, at: stamp.at }))].slice(
      -REPLIES_KEPT,
    );
    session.titles.prompt ||= promptTitle(text);
    noteMentions(session, text, stamp);
    noteRequest(session, text, queued);
    notePromptAfterPlan(session, text);
  },
  continuation(session, { plan, from }, stamp) {
    startTurn(session, stamp.at);
    session.promptedAt = stamp.at;
    session.planning = false;
    session.planFile.text = plan;
    session.titles.prompt ||= promptTitle(planHeading(plan));
    dropGivenFiles(session);
    session.planEvents.push({ ...stamp, kind: "continued", text: plan, from });
  },
  wake(session, _, { at }) {
    session.earlierAsk = unansweredAsk(session);
    startTurn(session, at);
  },
  backgroundEnded: (session, { task, exitCode }) => noteBackgroundEnd(session, task, exitCode),
  interrupt: (session) => turnTo(session, { kind: "stopped" }),
  apiError: (session, { text }, { at }) => turnTo(session, { kind: "failed", text, at, background: false }),
  say(session, { message, text, final }, { at }) {
    keepAskOfEndedTurn(session, message);
    const { turn } = session;
    const before = turn.kind === "replied" && turn.message === message ? `${turn.text}\n\n` : "";
    session.turn = { kind: "replied", message, text: before + text, at, over: final, background: false };
    session.lastWords = excerpt(session.turn.text, RECAP_LIMIT);
    if (final) session.openCalls = [];
  },
  turnEnd(session, { background }) {
    const { turn } = session;
    if (turn.kind === "failed") turn.background = background;
    else turnTo(session, turn.kind === "replied" ? { ...turn, over: true, background } : { kind: "stopped" });
  },
  call(session, { id, message, tool, call, reportsStart }, { at }) {
    keepAskOfEndedTurn(session, message);
    session.turn = { kind: "running" };
    session.openCalls.push({ id, message, tool, call: withNeededInput(call, session), reportsStart, at });
    if (call.kind === "present") notePresentation(session, call, { key: id, at });
    // A subagent's result comes only once its work is done.
    if (call.kind === "delegate") noteAction(session, { kind: "delegation", title: call.description });
  },
  callStarted(session, { id }) {
    session.startedCalls = [...session.startedCalls.slice(1 - CALLS_KEPT), id];
  },
  result(session, { id, result }, { at }) {
    const index = session.openCalls.findIndex((open) => open.id === id);
    const answered = session.openCalls[index];
    if (answered === undefined) return;
    // A call of an earlier message can only still be open because the line with its result was damaged.
    session.openCalls = session.openCalls.filter(
      (open, i) => i > index || (i < index && open.message === answered.message),
    );
    if (session.endedCalls.push({ at: answered.at, endedAt: at }) > CALLS_KEPT) session.endedCalls.shift();
    if (answered.call.kind === "ask" || answered.call.kind === "present") {
      notePause(session, answered.at, at);
      if (result.kind === "done" || result.kind === "rejected") session.earlierAsk = null;
    }
    if (answered.call.kind === "ask") session.answeredAt = at;
    if (answered.call.kind === "run") noteRun(session, answered.call, result, answered.at, at);
    if (answered.call.kind === "present") noteVerdict(session, result, id);
    else if (result.kind === "done") takeEffect(session, answered.call, result, { key: id, at });
  },
  planMode(session, { planning, path }, stamp) {
    setPlanPath(session, path);
    setPlanning(session, planning, stamp);
  },
  planReminder(session, { path, text }, stamp) {
    session.planFile = { path, text };
    session.planEvents.push({ ...stamp, kind: "reminded", path, text });
  },
  attachedFile: (session, { path, file }, stamp) => noteFile(session, path, file, "read", stamp),
  recap(session, { text }, { at }) {
    session.recap = text === "" ? null : { text: excerpt(text, RECAP_LIMIT), at };
  },
  pullLink: (session, { url }, { at }) => noteLink(session, url, at),
  title(session, { source, text }) {
    session.titles[source] = lineExcerpt(text, TITLE_LIMIT);
  },
  move(session, { cwd }) {
    session.cwd = cwd;
  },
  joinedTeam(session, { teammate }, { at }) {
    session.teammate ??= { ...teammate, at };
    // Its lead may be on a plan.
    session.logsWork = true;
  },
  continuedIn(session, { session: id }) {
    session.continuedIn = id;
  },
};

/**
 * Timestamps go backwards in half of all transcripts, while the order of lines holds, so each entry is dated after the
 * last. Bookkeeping entries, which have no uuid, are written again long after the work, so only their place counts.
 */
function timeOf({ uuid, at }: Entry, last: number): number {
  if (uuid === null) return last || (at ?? 0);
  return Math.max(at ?? 0, last + TICK_MS);
}

/** Folds one entry into the session, in place: a copy for every line would cost more than reading it. */
export function foldEntry(session: Session, entry: Entry): void {
  session.cwd ??= entry.cwd;
  session.branch = entry.branch ?? session.branch;
  session.planName = entry.planName ?? session.planName;
  session.version = entry.version ?? session.version;
  const at = timeOf(entry, session.activeAt);
  if (entry.uuid !== null) session.activeAt = at;
  const stamp = { key: entry.uuid ?? String(at), at };
  for (const event of entry.events) {
    const { turn, request, tasks, openCalls, planFile } = session;
    (FOLDS[event.kind] as (session: Session, event: SessionEvent, stamp: Stamp) => void)(session, event, stamp);
    if (event.kind === "prompt" ? !event.fromPanel : event.kind === "continuation") session.typedAt = entry.at ?? at;
    session.logsWork ||= session.planEvents.length > 0;
    if (session.logsWork) logWork(session, event, { turn, request, tasks, openCalls, planFile }, at);
  }
  // A result's folder is the one that its command left the shell in, so it counts only from here on.
  session.shellCwd = entry.cwd ?? session.shellCwd;
}
