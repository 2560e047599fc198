// What the model is told as a conversation starts, starts over, or gets a prompt.
import { afterPrompt } from "../core/session/handoff";
import { briefing, joinMentioned } from "./briefing";
import type { Context } from "./context";
import { setNote } from "./handoff";
import type { Memory } from "./memory";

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
