// A transcript's format is internal to Claude Code and changes between versions, so a field of the wrong type reads as
// absent. A schema would do the same, at several times the cost on every line.

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

export const list = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

export const text = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);

/** The text of a message or a tool's result, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  const texts: string[] = [];
  for (const block of list(content)) if (block.type === "text" && text(block.text)) texts.push(String(block.text));
  return texts.join("\n");
}
