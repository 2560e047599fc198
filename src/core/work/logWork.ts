// The part of the fold that logs a session's work, for its receipt and for `core/progress`.
import { excerpt, maskSecrets } from "../secrets";
import type { SessionEvent, Task } from "../session/events";
import type { Session } from "../session/session";
import { noteBackgroundResult } from "./backgroundRuns";
import { delegationIn, stepClaimsIn, stepsLeftIn } from "./claims";
import { commandWork } from "./commandWork";
import { editWork } from "./editWork";
import { reportIn } from "./report";
import { isDueForThinning, thinned } from "./thinned";
import { SUBJECT_LIMIT, type Work } from "./work";

const LEAD_LIMIT = 200;

function log(session: Session, work: Work): void {
  session.work.push(work);
  if (!session.keepsSources && isDueForThinning(session.work)) session.work = thinned(session.work);
}

function logWords(session: Session, message: string, at: number): void {
  session.lead = message;
  for (const claim of stepClaimsIn(message)) log(session, { kind: "words", at, ...claim });
}

function logDelegation(session: Session, description: string, delegated: "started" | "returned", at: number): void {
  for (const claim of delegationIn(description)) log(session, { kind: "words", at, ...claim, delegated });
}

function logTasks(session: Session, before: readonly Task[], at: number): void {
  const { tasks } = session;
  const isIn = (list: readonly Task[], { title, status }: Task): boolean =>
    list.some((task) => task.title === title && task.status === status);
  const dropped = before.filter(({ title }) => !tasks.some((task) => task.title === title));
  const changed = tasks.filter((task) => !isIn(before, task));
  // One call may end a task and begin the next, which is then the latest work.
  const inOrder = ["pending", "done", "active"].flatMap((status) => changed.filter((task) => task.status === status));
  for (const { title, status } of [...dropped.map((task) => ({ ...task, status: "deleted" as const })), ...inOrder])
    log(session, { kind: "task", at, text: excerpt(title, SUBJECT_LIMIT), status });
}

/** What the turn's last message amounts to, unless subagents work on. */
export function replyOf({ turn, request }: Pick<Session, "turn" | "request">): Work[] {
  if (turn.kind !== "replied" || turn.background) return [];
  const ordered = request?.steps ?? [];
  return [{ kind: "reply", at: turn.at, ...reportIn(turn.text), ...(ordered.length > 0 && { ordered }) }];
}

type Before = Pick<Session, "turn" | "request" | "tasks" | "openCalls" | "planFile">;

/** What the agent says of its own progress. */
function logAccount(session: Session, event: SessionEvent, before: Before, startsTurn: boolean, at: number): void {
  if (event.kind === "say") logWords(session, event.text, at);
  if (event.kind === "call" && event.call.kind === "delegate")
    logDelegation(session, event.call.description, "started", at);
  if (event.kind === "result" && event.result.kind === "done" && !event.result.runsOn) {
    const call = before.openCalls.find(({ id }) => id === event.id)?.call;
    if (call?.kind === "delegate") logDelegation(session, call.description, "returned", at);
  }
  if (session.tasks !== before.tasks) logTasks(session, before.tasks, at);
  // Old versions do not record the end of a turn, so its reply is logged when the next one starts.
  if (startsTurn) for (const reply of replyOf(before)) log(session, reply);
}

/** Logs an event that has just been folded. `before` is what the session was like until then. */
export function logWork(session: Session, event: SessionEvent, before: Before, at: number): void {
  const isPrompt = event.kind === "prompt" ? !event.queued : event.kind === "continuation";
  // A receipt is never read from the agent's account.
  if (!session.keepsSources) logAccount(session, event, before, isPrompt || event.kind === "wake", at);
  if (isPrompt) {
    const left = event.kind === "prompt" ? stepsLeftIn(event.text) : [];
    log(session, { kind: "prompt", at, ...(left.length > 0 && { left }) });
    session.lead = "";
  }
  if (event.kind !== "result") return;
  const call = before.openCalls.find(({ id }) => id === event.id)?.call;
  const { id, result } = event;
  if (call?.kind === "run") for (const work of commandWork(id, call, result, session, at)) log(session, work);
  if (call) noteBackgroundResult(session, id, call, result);
  if ((call?.kind === "write" || call?.kind === "edit") && result.kind === "done") {
    const { keepsSources } = session;
    const lead = maskSecrets(session.lead).slice(-LEAD_LIMIT).trim();
    log(session, editWork(call, result.edit, { planFile: before.planFile, lead, keepsSources }, at));
    session.lead = "";
  }
}
