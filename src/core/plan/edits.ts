/** Replaces `remove` whole lines, from the 1-based `line` on. The edits of one set never overlap. */
export interface LineEdit {
  line: number;
  remove: number;
  insert: string[];
}

/** The same change in offsets, for an editor. */
interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export const replaceLine = (line: number, text: string): LineEdit => ({ line, remove: 1, insert: [text] });

export const insertBefore = (line: number, ...insert: string[]): LineEdit => ({ line, remove: 0, insert });

/** Places line edits in a text, in order. Its BOM and line ends stay, and new lines end as its first does. */
export function textEdits(text: string, edits: readonly LineEdit[]): TextEdit[] {
  const ends = [...text.matchAll(/\r\n?|\n/g)];
  const eol = ends[0]?.[0] ?? "\n";
  const starts = [text.search(/[^\ufeff]|$/), ...ends.map((end) => end.index + end[0].length)];
  return edits
    .toSorted((a, b) => a.line - b.line || a.remove - b.remove)
    .map(({ line, remove, insert }) => {
      const [start, body] = [starts[line - 1], insert.join(eol)];
      if (start === undefined) return { start: text.length, end: text.length, text: eol + body };
      if (remove === 0) return { start, end: start, text: body + eol };
      return { start, end: ends[line + remove - 2]?.index ?? text.length, text: body };
    });
}

export function applyEdits(text: string, edits: readonly LineEdit[]): string {
  const placed = textEdits(text, edits);
  const pieces = placed.map((edit, index) => text.slice(placed[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(placed.at(-1)?.end ?? 0);
}
