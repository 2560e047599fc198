import { HANDOFF_KINDS, HANDOFF_LIMITS, type Handoff, readHandoff } from "../core/session/handoff";
import type { Context } from "./context";
import { leaveOn } from "./memory";
import { fill } from "./texts";
import description from "./texts/handoff-tool.md";

/** The limits are described and not enforced, since a note that is cut serves better than one that is refused. */
export const HANDOFF_TOOL = {
  name: "handoff",
  description: fill(description),
  isDeferred: false,
  inputSchema: {
    type: "object",
    properties: {
      summary: { type: "string", description: `Two to four sentences, ${HANDOFF_LIMITS.summary} characters at most` },
      items: {
        type: "array",
        description: `What you need from the user, ${HANDOFF_LIMITS.items} at most`,
        items: {
          type: "object",
          required: ["kind", "text"],
          properties: {
            kind: { type: "string", enum: HANDOFF_KINDS },
            text: { type: "string", description: `${HANDOFF_LIMITS.text} characters at most` },
            blocking: { type: "boolean", description: "The plan cannot move without it" },
            pr: { type: "string", description: "The pull request that it concerns: a URL, #n or !n" },
          },
        },
      },
      clear: { type: "boolean", description: "Work has resumed: take the note down. The other fields are ignored" },
    },
  },
};

export type Reply = { error: string } | { result: string; note: Handoff | null };

/** The call itself is the note: the panel reads it from the main transcript. */
export function replyTo(input: unknown, byMain: boolean): Reply {
  if (!byMain) return { error: "Only the main agent can leave a note. Put what you need in your report to it." };
  const note = readHandoff(input);
  if (note === "empty") return { error: "The note is empty. Give a summary or an item with text, or set clear." };
  return note === "clear"
    ? { result: "The note is taken down.", note: null }
    : { result: "The note is up. Say the same in your reply, since the user may read only that.", note };
}

export async function setNote({ host, memory }: Context, note: Handoff | null): Promise<void> {
  memory.note = note;
  if (memory.plan) await leaveOn(host, memory.plan.path, note);
}
