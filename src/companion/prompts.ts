// What the model is told as a conversation starts, starts over, or gets a prompt.
import { briefing, joinMentioned } from "./briefing";
import type { Context } from "./context";
import { setNote } from "./handoff";
import type { Memory } from "./memory";

/** The origins of a prompt that a person wrote, as against a notification's or a plugin's. */
const PEOPLE = ["composer", "bridge", "sdk"];

/** Approve-and-clear-context opens a new session with this. */
export const isContinuation = (prompt: string): boolean => prompt.startsWith("Implement the following plan:");

export async function onPrompt(context: Context, prompt: string, origin: string, cwd: string): Promise<string[]> {
  if (!PEOPLE.includes(origin)) return [];
  // As in the panel, a reply takes the note down.
  if (context.memory.note) await setNote(context, null);
  return (await joinMentioned(context, prompt, cwd)) ? briefing(context) : [];
}

export function onContinuation(context: Context, earlier: Memory | null): Promise<string[]> {
  const path = earlier?.ownPath;
  if (path) Object.assign(context.memory, { ownPath: path, plan: { path, draft: false }, findings: earlier.findings });
  return briefing(context);
}
