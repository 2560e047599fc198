import type { EditText, Hunk } from "../../../core/changes/edit";
import { type Fields, list } from "../../../core/fields";

const stringOrNull = (value: unknown): string | null => (typeof value === "string" ? value : null);
const count = (value: unknown): number => (typeof value === "number" ? value : 0);

const hunk = ({ oldStart, oldLines, newStart, newLines, lines }: Fields): Hunk => ({
  oldStart: count(oldStart),
  oldLines: count(oldLines),
  newStart: count(newStart),
  newLines: count(newLines),
  lines: Array.isArray(lines) ? lines.filter((line) => typeof line === "string") : [],
});

/** From the structured part of an Edit's or a Write's result. */
export function readEdit(details: Fields): EditText {
  const [from, to] = [stringOrNull(details.oldString), stringOrNull(details.newString)];
  return {
    created: details.type === "create",
    before: stringOrNull(details.originalFile),
    after: stringOrNull(details.content),
    replacements: from === null || to === null ? [] : [{ from, to, all: details.replaceAll === true }],
    hunks: list(details.structuredPatch).map(hunk),
  };
}
