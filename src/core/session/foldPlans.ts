// The part of the fold that follows what a session does with plans, and records them as plan events.

import type { Replacement } from "../changes/edit";
import { baseName, isMarkdown, markdownPathsIn } from "../paths";
import { excerpt, maskSecrets } from "../secrets";
import type { Call, Result } from "./events";
import { dropGivenFiles, givenFileAt, noteFile } from "./givenFiles";
import type { PlanEvent, Stamp } from "./planEvent";
import type { Session } from "./session";

const FEEDBACK_LIMIT = 4000;

type Presented = Extract<PlanEvent, { kind: "presented" }>;

const presentations = (session: Session): Presented[] =>
  session.planEvents.filter((event) => event.kind === "presented");

export function setPlanning(session: Session, on: boolean, stamp: Stamp): void {
  if (session.planning === on) return;
  session.planning = on;
  session.planEvents.push({ ...stamp, kind: "planning", on });
}

export function setPlanPath(session: Session, path: string | null): void {
  if (path === null || path === session.planFile.path) return;
  session.planFile = { path, text: session.planFile.path === null ? session.planFile.text : null };
}

export function noteMentions(session: Session, prompt: string, stamp: Stamp): void {
  for (const path of markdownPathsIn(prompt))
    session.planEvents.push({ ...stamp, key: `${stamp.key} ${path}`, kind: "mentioned", path });
}

function replaced(text: string | null, replacements: readonly Replacement[]): string | null {
  return replacements.reduce((result, { from: old, to, all }) => {
    if (result === null || old === "") return null;
    // A text that comes from the cache is masked.
    const from = result.includes(old) ? old : maskSecrets(old);
    if (!result.includes(from)) return null;
    return all ? result.replaceAll(from, () => to) : result.replace(from, () => to);
  }, text);
}

/** Old versions, and a session that continues from an approval, record no path: the slug names the file. */
function isOwnPlanFile({ planFile, planName }: Session, path: string): boolean {
  return planFile.path === null ? planName !== null && baseName(path) === `${planName}.md` : path === planFile.path;
}

type Edit = Extract<Call, { kind: "write" | "edit" }>;

function noteOtherEdit(session: Session, call: Edit, stamp: Stamp): void {
  const { path } = call;
  if (call.kind === "write") noteFile(session, path, { text: call.content, line: 1, isWhole: true }, "written", stamp);
  const file = givenFileAt(session, path);
  if (file && call.kind === "edit") file.text = replaced(file.text, call.replacements) ?? file.text;
  const text = file?.carriedOut ? file.text : null;
  // Only the latest text of a file that is carried out matters.
  const previous =
    file?.carriedOut && session.planEvents.findLast((event) => event.kind === "edited" && event.path === path);
  if (previous && previous.kind === "edited" && previous.at > file.at) previous.text = null;
  session.planEvents.push({ ...stamp, kind: "edited", path, text, draft: false });
}

export function noteEdit(session: Session, call: Edit, stamp: Stamp): void {
  const { path } = call;
  if (!isOwnPlanFile(session, path)) {
    if (isMarkdown(path)) noteOtherEdit(session, call, stamp);
    return;
  }
  const text = call.kind === "write" ? call.content : replaced(session.planFile.text, call.replacements);
  session.planFile = { path, text: text ?? session.planFile.text };
  const previous = session.planEvents.at(-1);
  // A text matters only as the latest, or to tell which step a pull request was made in.
  if (text !== null && previous?.kind === "edited" && !session.pullActions.some(({ at }) => at >= previous.at))
    previous.text = null;
  // A presentation in the same message as the write carries the text from before it.
  const isOpen = (event: PlanEvent): boolean => session.openCalls.some(({ id }) => id === event.key);
  if (text !== null && previous?.kind === "presented" && isOpen(previous)) previous.text = text;
  else session.planEvents.push({ ...stamp, kind: "edited", path, text, draft: session.planning });
}

/** Esc rejects a plan without a word, and the user then says why in the next prompt. */
export function notePromptAfterPlan(session: Session, prompt: string): void {
  const last = presentations(session).at(-1);
  if (last?.verdict.kind === "rejected" && last.verdict.feedback === null)
    session.promptAfterRejection ??= excerpt(prompt, FEEDBACK_LIMIT);
}

/** Approve-and-clear-context is recorded like Esc, so only a further presentation shows that the prompt was feedback. */
function takePromptAsFeedback(session: Session): void {
  const [last, feedback] = [presentations(session).at(-1), session.promptAfterRejection];
  if (last && feedback !== null) last.verdict = { kind: "rejected", feedback, afterEsc: true };
  session.promptAfterRejection = null;
}

export function notePresentation(session: Session, call: Extract<Call, { kind: "present" }>, stamp: Stamp): void {
  takePromptAsFeedback(session);
  setPlanPath(session, call.path);
  session.planFile.text = call.text ?? session.planFile.text;
  const { path, text } = session.planFile;
  session.planEvents.push({ ...stamp, kind: "presented", path, text: text ?? "", verdict: { kind: "pending" } });
}

export function noteVerdict(session: Session, result: Result, key: string): void {
  const presented = presentations(session).findLast((event) => event.key === key);
  if (presented === undefined) return;
  if (result.kind === "failed") {
    presented.verdict = { kind: "failed" };
  } else if (result.kind === "done") {
    presented.verdict = { kind: "approved" };
    presented.text = result.plan ?? presented.text;
    presented.path = result.planPath ?? presented.path;
    session.planFile = { path: presented.path, text: presented.text };
    session.planning = false;
    dropGivenFiles(session);
  } else {
    presented.verdict = result;
  }
}
