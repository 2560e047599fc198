// What the model is told as a conversation starts, starts over, or gets a prompt.
import { isMarkdown, isSamePath, markdownPathsIn } from "../core/base/paths";
import { currentStep } from "../core/plan/plan";
import { afterPrompt } from "../core/session/handoff";
import { type Context, readPlan, sessionPlan } from "./context";
import { setNote } from "./handoff";
import { type Memory, noteOn } from "./memory";
import { locate } from "./settings";
import { noteText, whereWeAre } from "./wording";

// Which plan a session is on, and telling the agent so when its context does not.

export async function briefing(context: Context): Promise<string[]> {
  const { host, memory } = context;
  const file = await sessionPlan(context);
  const note = memory.note ?? (file && (await noteOn(host, file.path)));
  return [
    file && `Waypoint: ${memory.plan?.draft ? `The draft plan is in ${file.path}.` : whereWeAre(file)}`,
    note &&
      `Waypoint: this handoff note was left for the user earlier. It may have been dealt with.\n${noteText(note)}`,
  ].filter((text) => text !== null);
}

/** A session with no work in hand takes up a file that has marked steps. Any other Markdown may be no plan at all. */
export async function join(context: Context, path: string): Promise<boolean> {
  const { host, memory } = context;
  if (memory.planning || !isMarkdown(path) || isSamePath(path, memory.plan?.path)) return false;
  const inHand = memory.plan?.draft ? null : await sessionPlan(context);
  if (inHand && currentStep(inHand.plan.steps)) return false;
  if ((await readPlan(host, path))?.plan.source !== "markers") return false;
  memory.plan = { path, draft: false };
  return true;
}

export async function joinMentioned(context: Context, prompt: string, cwd: string): Promise<boolean> {
  for (const mention of markdownPathsIn(prompt)) {
    if (await join(context, await locate(context.host, mention, cwd))) return true;
  }
  return false;
}

/** The origins of a prompt that a person wrote, as against a notification's or a plugin's. */
const PEOPLE = ["composer", "bridge", "sdk"];

export async function onPrompt(context: Context, prompt: string, origin: string, cwd: string): Promise<string[]> {
  return PEOPLE.includes(origin) ? onUserPrompt(context, prompt, cwd) : [];
}

/** Typed in the terminal, or sent from the panel. */
export async function onUserPrompt(context: Context, prompt: string, cwd: string): Promise<string[]> {
  // As in the panel, a prompt takes down the note, or the items that it replies to.
  if (context.memory.note) await setNote(context, afterPrompt(context.memory.note, prompt));
  return (await joinMentioned(context, prompt, cwd)) ? briefing(context) : [];
}

/**
 * A new session has nothing to be told, and one that was resumed or compacted has.
 * `continued` is the session that approve-and-clear-context has just ended, whose plan this one is to carry out.
 */
export function onSessionStart(context: Context, continued: Memory | null): Promise<string[]> {
  const path = continued?.planning && continued.ownPath;
  if (path)
    Object.assign(context.memory, { ownPath: path, plan: { path, draft: false }, findings: continued.findings });
  return briefing(context);
}
