// The part of the fold that logs a session's work, for `core/progress` to match with a plan's steps.
import { EMOJI, WORD } from "../plan/statusSigns";
import { maskSecrets } from "../secrets";
import type { Call, Result, Run, SessionEvent, Task } from "../session/events";
import type { Session, Turn } from "../session/session";
import { simpleCommandsIn, withoutInlineFiles } from "../shell";
import { clip, oneLine } from "../text";
import { reportIn, stepClaimsIn } from "./claims";
import { onlyLooks } from "./commandKinds";
import { thinned, type Work } from "./work";

const LEAD_LIMIT = 200;
const COMMAND_LIMIT = 300;
const SUBJECT_LIMIT = 120;
/** A test runner sums up at the end of its output. */
const VERDICT_LENGTH = 1000;

/** Looser than the parser, since an edit shows only a scrap of the plan. */
const STATUS_SIGNS = new RegExp(
  String.raw`\[[~x!-]\]|${EMOJI}|~~|(?<=(?:status\W{1,6}|[(—–]) ?)${WORD}(?!\w| \w)`,
  "giu",
);
const COMMIT =
  /\bgit (?:-[Cc] \S+ ){0,8}commit\b[^\n]{0,500}?-(?:a?m|-message=?) ?(?:"\$\(cat <<-?'?\w+'?\s+([^\n]+)|@["']\s+([^\n]+)|"([^"\n]+)|'([^'\n]+))/;
const FAILURES = /\b[1-9]\d* (?:failed|failing|failures?)\b|^(?:--- )?FAIL(?:ED)?\b/m;

function log(session: Session, work: Work): void {
  session.work.push(work);
  session.work = thinned(session.work);
}

const signsIn = (text: string): string => text.match(STATUS_SIGNS)?.join() ?? "";

function logEdit(
  session: Session,
  call: Extract<Call, { kind: "write" | "edit" }>,
  plan: Session["planFile"],
  at: number,
): void {
  const { path } = call;
  const { lead } = session;
  const changes =
    call.kind === "edit" ? call.replacements : [{ from: (path === plan.path && plan.text) || "", to: call.content }];
  const marks = changes.some(({ from, to }) => signsIn(from) !== signsIn(to));
  const [earlier, last] = [session.work.at(-2), session.work.at(-1)];
  const isSame = (work: Work | undefined): boolean => work?.kind === "edit" && work.path === path;
  // Of a run of edits to one file, the first and the last tell all.
  if (last && isSame(last) && isSame(earlier) && lead === "" && !marks) last.at = at;
  else log(session, { kind: "edit", at, path, lead, marks });
  session.lead = "";
}

function logWords(session: Session, said: string, at: number): void {
  const message = maskSecrets(said);
  session.lead = message.slice(-LEAD_LIMIT).trim();
  for (const claim of stepClaimsIn(message)) log(session, { kind: "words", at, ...claim });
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
    log(session, { kind: "task", at, text: clip(maskSecrets(title), SUBJECT_LIMIT), status });
}

function logCommand(session: Session, { command, shell }: Run, result: Result, at: number): void {
  if (result.kind === "rejected" || result.kind === "denied") return;
  const script = maskSecrets(command);
  const commit = COMMIT.exec(script);
  // When a line with a commit fails, there is no telling which part did.
  if (commit && result.kind === "failed") return;
  const text = withoutInlineFiles(script.slice(0, commit?.index), shell).slice(0, COMMAND_LIMIT);
  // After a pipe the exit code is the last program's, and `grep` fails when it finds nothing.
  const failed =
    (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(text)) ||
    (/[^|]\|[^|]/.test(text) && FAILURES.test(result.output.slice(-VERDICT_LENGTH)));
  if (!simpleCommandsIn(text, shell).every(onlyLooks)) log(session, { kind: "command", at, shell, text, failed });
  const subject = commit?.slice(1).find(Boolean);
  if (subject) log(session, { kind: "commit", at, text: clip(oneLine(subject), SUBJECT_LIMIT) });
}

/** What the turn's last message amounts to, unless subagents work on. */
export const replyOf = (turn: Turn): Work[] =>
  turn.kind === "replied" && !turn.background
    ? [{ kind: "reply", at: turn.at, ...reportIn(maskSecrets(turn.text)) }]
    : [];

/** Logs an event that has just been folded. `before` is what the session was like until then. */
export function logWork(
  session: Session,
  event: SessionEvent,
  before: Pick<Session, "turn" | "tasks" | "openCalls" | "planFile">,
  at: number,
): void {
  if (event.kind === "say") logWords(session, event.text, at);
  if (event.kind === "call" && event.call.kind === "delegate") logWords(session, event.call.description, at);
  if (session.tasks !== before.tasks) logTasks(session, before.tasks, at);
  const isPrompt = event.kind === "prompt" && !event.queued;
  // Old versions do not record the end of a turn, so its reply is logged when the next one starts.
  if (isPrompt || event.kind === "wake") for (const reply of replyOf(before.turn)) log(session, reply);
  if (isPrompt) {
    log(session, { kind: "prompt", at });
    session.lead = "";
  }
  if (event.kind !== "result") return;
  const call = before.openCalls.find(({ id }) => id === event.id)?.call;
  if (call?.kind === "run") logCommand(session, call, event.result, at);
  if ((call?.kind === "write" || call?.kind === "edit") && event.result.kind === "done")
    logEdit(session, call, before.planFile, at);
}
