// Does and undoes one edit, and gives null unless the result agrees with its hunks. All texts have LF line ends.
import type { EditText, Hunk, Replacement } from "../session/edit";
import { isPlaced, linesOf } from "./hunks";

export const withLf = (text: string): string => (text.includes("\r") ? text.replaceAll("\r\n", "\n") : text);

/** Claude Code writes a tab as two spaces in a hunk. */
export const untabbed = (text: string): string => text.replaceAll("\t", "  ");

type Side = "-" | "+";

export function sideOf({ lines }: Hunk, side: Side): string[] {
  return lines.flatMap((line, index) =>
    line[0] === side || line[0] === " " ? withLf(line.slice(1) + (lines[index + 1]?.[0] === "\\" ? "" : "\n")) : [],
  );
}

/** The text with one side of the hunks in place of the other. Null if that is not at the very lines that they name. */
function patched(text: string, hunks: readonly Hunk[], from: Side): string | null {
  let [result, offset, line] = ["", 0, 1];
  const nextLine = (): number => text.indexOf("\n", offset) + 1 || text.length;
  for (const hunk of hunks) {
    const kept = offset;
    for (const start = from === "-" ? hunk.oldStart : hunk.newStart; line < start; line++) {
      if (offset === text.length) return null;
      offset = nextLine();
    }
    result += text.slice(kept, offset) + sideOf(hunk, from === "-" ? "+" : "-").join("");
    for (const expected of sideOf(hunk, from)) {
      const end = nextLine();
      if (untabbed(text.slice(offset, end)) !== untabbed(expected)) return null;
      offset = end;
      line++;
    }
  }
  return result + text.slice(offset);
}

const hasHunks = ({ hunks }: EditText): boolean => hunks.length > 0 && hunks.every(isPlaced);

/** Null unless the text has the replacement's one place, or its several for a replace-all. */
export function replaced(text: string | null, replacement: Replacement): string | null {
  const [from, to] = [withLf(replacement.from), withLf(replacement.to)];
  if (text === null || from === "") return text?.trim() === "" ? to : null;
  // Removing the text of a line removes its line end too.
  const takesLineEnd = to === "" && !from.endsWith("\n") && text.includes(`${from}\n`);
  const parts = text.split(takesLineEnd ? `${from}\n` : from);
  return parts.length === 2 || (replacement.all && parts.length > 2) ? parts.join(to) : null;
}

/** Where there are no tabs, hunks are exact. */
const hasTabs = (text: string, { replacements }: EditText): boolean =>
  /^\t/m.test(text) || replacements.some(({ from, to }) => from.includes("\t") || to.includes("\t"));

export function applied(before: string, edit: EditText): string | null {
  const { replacements, hunks } = edit;
  const byInput = edit.after === null ? replacements.reduce(replaced, before) : withLf(edit.after);
  if (!hasHunks(edit)) return edit.after === null && replacements.length === 0 ? null : byInput;
  const byHunks = patched(before, hunks, "-");
  if (byHunks === null || byInput === byHunks) return byHunks;
  if (byInput !== null && untabbed(byInput) === untabbed(byHunks)) return byInput;
  // The new text is not always as asked: it gets the file's curly quotes.
  return edit.after === null && !hasTabs(before, edit) ? byHunks : null;
}

/** Puts `from` back where the hunks place it, and takes all else from the text that has its tabs. */
function withTabs(after: string, byHunks: string, from: string, to: string): string | null {
  const [text, sought] = [untabbed(byHunks), untabbed(from)];
  // Matches that overlap leave its place open.
  for (let at = text.indexOf(sought), next = 0; at !== -1; at = next) {
    next = text.indexOf(sought, at + 1);
    if (next !== -1 && next < at + sought.length) return null;
  }
  let offset = 0;
  const parts = text.split(sought).map(({ length }) => {
    const start = offset;
    for (let width = 0; width < length; offset++) width += after[offset] === "\t" ? 2 : 1;
    const part = after.slice(start, offset);
    offset += to.length;
    return part;
  });
  return parts.join(from);
}

/** A replacement can be undone only if its new text occurs once. */
function unreplaced(text: string | null, { from, to, all }: Replacement): string | null {
  const parts = text === null || to === "" || all ? [] : text.split(withLf(to));
  return parts.length === 2 && text?.indexOf(withLf(to)) === text?.lastIndexOf(withLf(to))
    ? parts.join(withLf(from))
    : null;
}

function* possibleBefores(after: string, edit: EditText): Generator<string | null> {
  const { replacements } = edit;
  if (hasHunks(edit)) {
    const byHunks = patched(after, edit.hunks, "+");
    if (byHunks === null) return;
    if (!hasTabs(after, edit)) yield byHunks;
    for (const { from, to } of replacements.length === 1 ? replacements : []) {
      if (from !== "") yield withTabs(after, byHunks, withLf(from), withLf(to));
      if (to === "") yield withTabs(after, byHunks, `${withLf(from)}\n`, "");
    }
  }
  if (replacements.length > 0) yield replacements.reduceRight(unreplaced, after);
}

/** A Write is never undone, since nothing tells which of the spaces in its hunks were tabs. */
export function undone(after: string, edit: EditText): string | null {
  if (edit.after !== null) return null;
  for (const before of possibleBefores(after, edit))
    if (before !== null && applied(before, edit) === after) return before;
  return null;
}

/** Whether a text may be later than the edit: it has the lines that were added, however indented. */
export function mayFollow(text: string, { hunks, after }: EditText): boolean {
  const added = hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === "+").map((line) => line.slice(1)));
  return (after === null ? added : linesOf(after)).every((line) => text.includes(line.trim()));
}
