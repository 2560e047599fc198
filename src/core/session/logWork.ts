// Writes each moment of a transcript into its work log.
import { absoluteFrom, markdownPathsIn } from "../base/paths";
import { excerpt } from "../base/secrets";
import { delegationIn, stepClaimsIn, stepsLeftIn, stepsOrderedIn } from "../language/claims";
import { reportIn } from "../language/report";
import { logBackgroundEnd, logBackgroundOutput, logBackgroundResult } from "./backgroundRuns";
import { commandWork } from "./commandWork";
import { editWork } from "./editWork";
import type { Result, Task } from "./events";
import { filesReadBy } from "./fileReads";
import type { Header } from "./header";
import { logPlanMode } from "./planMode";
import { logBranchWork, logPullCommands, logPullLink, logPullTool } from "./pullWork";
import { asksUser, type Moment, type OpenCall, startsTurn, type TurnState } from "./turnState";
import { SUBJECT_LIMIT, type Work } from "./work";
import type { WorkLog } from "./workLog";

/** A long prompt ends with what it asks for. */
const ORDER_READ = 4000;

/** What a turn's last message amounts to, unless subagents work on. */
export function replyOf({ turn }: TurnState, { pending: { orderedSteps: ordered } }: WorkLog): Work[] {
  if (turn.kind !== "replied" || turn.background) return [];
  return [{ kind: "reply", at: turn.at, ...reportIn(turn.text), ...(ordered.length > 0 && { ordered }) }];
}

function logPause({ pauses }: WorkLog, from: number, until: number): void {
  if (until > from) pauses.push({ from, until });
}

function logPrompt(log: WorkLog, text: string, queued: boolean, { key, at, entry, before }: Moment): void {
  const [mentions, runsCommand] = [markdownPathsIn(text), /^\/[\w:.-]+(?!\S)/.test(text)];
  log.given.push({
    kind: "prompt",
    key,
    at,
    mentions,
    runsCommand,
    queued,
    origin: { call: null, places: [entry.place] },
  });
  if (queued) return;
  if ("at" in before.turn) logPause(log, before.turn.at, at);
  const left = stepsLeftIn(text);
  log.work.push({ kind: "prompt", at, ...(left.length > 0 && { left }) });
  log.pending.lead = "";
  log.pending.orderedSteps = stepsOrderedIn(text.slice(-ORDER_READ));
}

function logLastWords({ lastWords }: WorkLog, { at, entry, after }: Moment): void {
  if ((lastWords.at(-1)?.at ?? -1) >= after.turnStartedAt) lastWords.pop();
  lastWords.push({ at, origin: { call: null, places: [entry.place] } });
}

function logDelegation({ work }: WorkLog, description: string, delegated: "started" | "returned", at: number): void {
  for (const claim of delegationIn(description)) work.push({ kind: "words", at, ...claim, delegated });
}

function logTasks({ work }: WorkLog, before: readonly Task[], after: readonly Task[], at: number): void {
  const dropped = before.filter(({ title }) => !after.some((task) => task.title === title));
  const changed = after.filter(
    (task) => !before.some(({ title, status }) => title === task.title && status === task.status),
  );
  // One call may end a task and begin the next, which is then the latest work.
  const inOrder = ["pending", "done", "active"].flatMap((status) => changed.filter((task) => task.status === status));
  for (const { title, status } of [...dropped.map((task) => ({ ...task, status: "deleted" as const })), ...inOrder])
    work.push({ kind: "task", at, text: excerpt(title, SUBJECT_LIMIT), status });
}

function logResult(
  log: WorkLog,
  answered: Pick<OpenCall, "id" | "call" | "at" | "place">,
  result: Result,
  moment: Moment,
  header: Header,
): void {
  const { id: key, call } = answered;
  const { at, entry, before } = moment;
  const origin = { call: key, places: [answered.place, entry.place] };
  if (asksUser(call)) logPause(log, answered.at, at);
  if (call.kind === "run") {
    const work = commandWork(log, call, result, { origin, cwd: before.shellCwd, startedAt: answered.at, at });
    log.work.push(...work);
    logBranchWork(log, work, header.branch);
    logPullCommands(log, call, result, { cwd: before.shellCwd, startedAt: answered.at, at });
  }
  // A script may fail after it has printed a file.
  if (result.kind === "done" || (result.kind === "failed" && call.kind === "run")) {
    for (const [index, read] of filesReadBy(call, before.shellCwd).entries())
      log.given.push({ kind: "file", key: index === 0 ? key : `${key} ${index}`, at, ...read, origin });
  }
  if (result.kind !== "done") return;

  logBackgroundResult(log, call, result, origin, before.shellCwd);
  if (call.kind === "write" || call.kind === "edit") {
    log.work.push(editWork(call, result.edit, { ...log.pending, origin, startedAt: answered.at, at }));
    log.pending.lead = "";
  } else if (call.kind === "other" && call.targetIs === "skill") {
    log.given.push({ kind: "skill", key, at, name: call.target ?? "" });
  } else if (call.kind === "other" && call.mayWrite) {
    log.runs.push({ call: key, startedAt: answered.at, at, origin, writes: "files", brings: null, runsOn: false });
    const written = call.writes && absoluteFrom(header.cwd ?? "", call.writes);
    const unknown = { lead: "", marks: false, created: false, added: 0, removed: 0 };
    if (written) log.work.push({ kind: "edit", at, path: written, ...unknown, by: "command", call: key, origin });
  } else if (call.kind === "pullTool") {
    logPullTool(log, call.effect, result.output, at);
  } else if (call.kind === "delegate") {
    log.subagentStarts.push(at);
    if (!result.runsOn) logDelegation(log, call.description, "returned", at);
  }
}

export function logMoment(log: WorkLog, moment: Moment, header: Header): void {
  const { event, key, at, entry, before, after, answered } = moment;
  // Old versions do not record the end of a turn, so its reply is logged when the next one starts.
  if (startsTurn(event)) log.work.push(...replyOf(before, log));
  if (after.tasks !== before.tasks) logTasks(log, before.tasks, after.tasks, at);
  switch (event.kind) {
    case "prompt":
      logPrompt(log, event.text, event.queued, moment);
      break;
    case "continuation":
      log.work.push({ kind: "prompt", at });
      log.pending.lead = "";
      break;
    case "say":
      log.pending.lead = event.text;
      logLastWords(log, moment);
      for (const claim of stepClaimsIn(event.text)) log.work.push({ kind: "words", at, ...claim });
      break;
    case "call":
      if (event.call.kind === "delegate") logDelegation(log, event.call.description, "started", at);
      break;
    case "result":
      if (answered) logResult(log, answered, event.result, moment, header);
      break;
    case "typedCommand":
      log.pending.typed = { id: key, call: event.run, at, place: entry.place };
      break;
    case "typedResult":
      if (log.pending.typed) logResult(log, log.pending.typed, event.result, moment, header);
      log.pending.typed = null;
      break;
    case "backgroundPrinted":
      logBackgroundOutput(log, event.task, event.output);
      break;
    case "backgroundEnded":
      logBackgroundEnd(log, event.task, event.exitCode);
      break;
    case "attachedFile":
      log.given.push({ kind: "file", key, at, path: event.path, origin: { call: null, places: [entry.place] } });
      break;
    case "pullLink":
      logPullLink(log, event.url, at);
      break;
  }
  logPlanMode(log, moment, header.planName);
}
