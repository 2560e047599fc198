import { fields, list, text } from "../base/fields";
import { excerpt, lineExcerpt } from "../base/secrets";
import { oneLine, stripControls } from "../base/text";

export const HANDOFF_KINDS = ["decision", "action", "answer"] as const;
export const HANDOFF_LIMITS = { summary: 1200, items: 10, text: 200 } as const;

export interface HandoffItem {
  kind: (typeof HANDOFF_KINDS)[number];
  text: string;
  blocking: boolean;
  pr: string | null;
}

export interface Handoff {
  summary: string;
  items: HandoffItem[];
}

/** Reads the handoff tool's input. Another plugin's tool of that name says `title` and `ref` for `text` and `pr`. */
export function readHandoff(input: unknown): Handoff | "clear" | "empty" {
  const given = fields(input);
  if (given.clear === true) return "clear";
  const summary = excerpt(stripControls(text(given.summary) ?? "").trim(), HANDOFF_LIMITS.summary);
  const line = (value: unknown): string => lineExcerpt(text(value) ?? "", HANDOFF_LIMITS.text);
  const items = list(given.items)
    .map((item) => ({
      kind: HANDOFF_KINDS.find((kind) => kind === line(item.kind).toLowerCase()) ?? "action",
      text: line(item.text) || line(item.title),
      blocking: item.blocking === true,
      pr: line(item.pr) || line(item.ref) || null,
    }))
    .filter((item) => item.text !== "")
    .slice(0, HANDOFF_LIMITS.items);
  return summary === "" && items.length === 0 ? "empty" : { summary, items };
}

/** What Reply puts into the prompt. */
export const replyOpening = ({ text }: HandoffItem): string => `About “${text}”:`;

export const itemsRepliedTo = (prompt: string): string[] =>
  [...prompt.matchAll(/About “(.{1,400}?)”:/g)].map(([, item = ""]) => oneLine(item));

/** What a prompt leaves of a note: the other items after a reply to some, and nothing after any other prompt. */
export function afterPrompt<Note extends Handoff>(note: Note, prompt: string): Note | null {
  const said = oneLine(prompt);
  const items = note.items.filter((item) => !said.includes(replyOpening(item)));
  return items.length === 0 || items.length === note.items.length ? null : { ...note, items };
}
