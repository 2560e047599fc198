// Logs what a session does in plan mode, as plan events.

import { baseName, markdownPathsIn } from "../base/paths";
import { excerpt } from "../base/secrets";
import type { Call, EditCall, Result, Stamp } from "./events";
import type { Moment, TurnState } from "./turnState";
import type { PlanEvent, WorkLog } from "./workLog";

const FEEDBACK_LIMIT = 4000;

const presentationsIn = ({ planEvents }: WorkLog): Extract<PlanEvent, { kind: "presented" }>[] =>
  planEvents.filter((event) => event.kind === "presented");

function setPlanPath({ pending }: WorkLog, path: string | null): void {
  const { planFile } = pending;
  if (path !== null && path !== planFile.path)
    pending.planFile = { path, text: planFile.path === null ? planFile.text : null };
}

/** A file's text after an edit. Null if the edit does not fit the text that was known. */
export function textAfter(call: EditCall, before: string | null): string | null {
  if (call.kind === "write") return call.content;
  return call.replacements.reduce((text, { from, to, all }) => {
    if (text === null || from === "" || !text.includes(from)) return null;
    return all ? text.replaceAll(from, () => to) : text.replace(from, () => to);
  }, before);
}

function logPlanEdit(log: WorkLog, call: EditCall, stamp: Stamp, { openCalls, planning }: TurnState): void {
  const { path } = call;
  const text = textAfter(call, log.pending.planFile.text);
  log.pending.planFile = { path, text: text ?? log.pending.planFile.text };
  const previous = log.planEvents.at(-1);
  // A text matters only as the latest, or to tell which step a pull request was made in.
  if (text !== null && previous?.kind === "edited" && !log.pullActions.some(({ at }) => at >= previous.at))
    previous.text = null;
  // A presentation in the same message as the write carries the text from before it.
  if (text !== null && previous?.kind === "presented" && openCalls.some(({ id }) => id === previous.key))
    previous.text = text;
  else log.planEvents.push({ ...stamp, kind: "edited", path, text, draft: planning });
}

function logPresentation(log: WorkLog, call: Extract<Call, { kind: "present" }>, stamp: Stamp): void {
  const { pending } = log;
  // Approve-and-clear-context is recorded like Esc, so only a further presentation shows that a prompt was feedback.
  const [last, feedback] = [presentationsIn(log).at(-1), pending.promptAfterRejection];
  if (last && feedback !== null) last.verdict = { kind: "rejected", feedback, afterEsc: true };
  pending.promptAfterRejection = null;

  setPlanPath(log, call.path);
  const { path, text } = pending.planFile;
  pending.planFile = { path, text: call.text ?? text };
  log.planEvents.push({
    ...stamp,
    kind: "presented",
    path,
    text: call.text ?? text ?? "",
    verdict: { kind: "pending" },
  });
}

function logVerdict(log: WorkLog, result: Result, key: string): void {
  const presented = presentationsIn(log).findLast((event) => event.key === key);
  if (presented === undefined) return;
  if (result.kind !== "done") {
    presented.verdict = result.kind === "failed" ? { kind: "failed" } : result;
    return;
  }
  presented.verdict = { kind: "approved" };
  presented.text = result.plan ?? presented.text;
  presented.path = result.planPath ?? presented.path;
  log.pending.planFile = { path: presented.path, text: presented.text };
}

function logPlanPrompt(log: WorkLog, prompt: string, { key, at }: Stamp): void {
  for (const path of markdownPathsIn(prompt))
    log.planEvents.push({ kind: "mentioned", key: `${key} ${path}`, at, path });
  // Esc rejects a plan without a word, and the user then says why in the next prompt.
  const verdict = presentationsIn(log).at(-1)?.verdict;
  if (verdict?.kind === "rejected" && verdict.feedback === null)
    log.pending.promptAfterRejection ??= excerpt(prompt, FEEDBACK_LIMIT);
}

/** Old versions, and a session that continues from an approval, record no path: the plan's name tells its file. */
function isOwnPlanFile({ pending: { planFile } }: WorkLog, path: string, planName: string | null): boolean {
  return planFile.path === null ? planName !== null && baseName(path) === `${planName}.md` : path === planFile.path;
}

export function logPlanMode(log: WorkLog, moment: Moment, planName: string | null): void {
  const { event, key, at, before, after, answered } = moment;
  if ((event.kind === "prompt" || event.kind === "planMode") && after.planning !== before.planning)
    log.planEvents.push({ kind: "planning", key, at, on: after.planning });
  switch (event.kind) {
    case "prompt":
      logPlanPrompt(log, event.text, moment);
      break;
    case "planMode":
      setPlanPath(log, event.path);
      break;
    case "continuation":
      log.pending.planFile.text = event.plan;
      log.planEvents.push({ kind: "continued", key, at, text: event.plan, from: event.from });
      break;
    case "planReminder":
      log.pending.planFile = { path: event.path, text: event.text };
      log.planEvents.push({ kind: "reminded", key, at, path: event.path, text: event.text });
      break;
    case "call":
      if (event.call.kind === "present") logPresentation(log, event.call, { key: event.id, at });
      break;
    case "result": {
      const call = answered?.call;
      if (call?.kind === "present") logVerdict(log, event.result, event.id);
      const isEdit = event.result.kind === "done" && (call?.kind === "write" || call?.kind === "edit");
      if (isEdit && isOwnPlanFile(log, call.path, planName)) logPlanEdit(log, call, { key: event.id, at }, after);
      break;
    }
  }
}
