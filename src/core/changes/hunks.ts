import { structuredPatch } from "diff";
import type { Hunk } from "./edit";

const CONTEXT = 3;
/** The time of a diff grows with the square of this. */
const EDIT_LENGTH_LIMIT = 1000;

/** Each with its line end. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const signed = (sign: string, lines: readonly string[]): string[] =>
  lines.flatMap((line) =>
    line.endsWith("\n") ? sign + line.slice(0, -1) : [sign + line, "\\ No newline at end of file"],
  );

/** One hunk that replaces all between the lines with which both texts start and end. */
function coarseHunk(before: string, after: string): Hunk {
  const [from, to] = [linesOf(before), linesOf(after)];
  const shortest = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shortest && from[head] === to[head]) head++;
  while (head + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const above = from.slice(Math.max(0, head - CONTEXT), head);
  const below = from.slice(from.length - tail).slice(0, CONTEXT);
  const [removed, added] = [from.slice(head, from.length - tail), to.slice(head, to.length - tail)];
  const [start, context] = [head - above.length + 1, above.length + below.length];
  return {
    oldStart: start,
    oldLines: removed.length + context,
    newStart: start,
    newLines: added.length + context,
    lines: [...signed(" ", above), ...signed("-", removed), ...signed("+", added), ...signed(" ", below)],
  };
}

export function hunksBetween(before: string, after: string): Hunk[] {
  if (before === after) return [];
  if (before === "" || after === "") return [coarseHunk(before, after)];
  const options = { context: CONTEXT, maxEditLength: EDIT_LENGTH_LIMIT };
  return structuredPatch("", "", before, after, "", "", options)?.hunks ?? [coarseHunk(before, after)];
}
