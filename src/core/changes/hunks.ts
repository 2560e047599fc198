import { diffArrays } from "diff";
import type { EditText, Hunk } from "../session/edit";

const CONTEXT = 3;
/** The time of a diff grows with the square of this. Past it, all from the first change to the last is one change. */
const EDIT_LENGTH_LIMIT = 600;

/** Each with its line end. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** A hunk that was made from a call's input has no line numbers. */
export const isPlaced = ({ oldStart, newStart }: Hunk): boolean => oldStart > 0 || newStart > 0;

/** `start` is an index into the old lines. */
export interface LineChange {
  start: number;
  removed: number;
  added: string[];
}

/** Pairs of indexes of the lines that both keep. Lines that only one side has are left out of the costly part. */
function keptLines(from: readonly string[], to: readonly string[]): [number, number][] {
  const shared = (lines: readonly string[], other: Set<string>): number[] =>
    [...lines.keys()].filter((index) => other.has(lines[index] ?? ""));
  const [olds, news] = [shared(from, new Set(to)), shared(to, new Set(from))];
  const parts = diffArrays(
    olds.map((index) => from[index]),
    news.map((index) => to[index]),
    { maxEditLength: EDIT_LENGTH_LIMIT },
  );
  const kept: [number, number][] = [];
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let n = 0; n < count && !added && !removed; n++) kept.push([olds[oldAt + n] ?? 0, news[newAt + n] ?? 0]);
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return kept;
}

function changesOfLines(before: readonly string[], after: readonly string[]): LineChange[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [from, to] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const changes: LineChange[] = [];
  let [oldAt, newAt] = [0, 0];
  for (const [oldKept, newKept] of [...keptLines(from, to), [from.length, to.length] as const]) {
    if (oldKept > oldAt || newKept > newAt)
      changes.push({ start: head + oldAt, removed: oldKept - oldAt, added: to.slice(newAt, newKept) });
    [oldAt, newAt] = [oldKept + 1, newKept + 1];
  }
  return changes;
}

export const changesBetween = (before: string, after: string): LineChange[] =>
  changesOfLines(linesOf(before), linesOf(after));

function append(hunk: Hunk, sign: " " | "-" | "+", lines: readonly string[]): void {
  for (const line of lines) {
    if (line.endsWith("\n")) hunk.lines.push(sign + line.slice(0, -1));
    else hunk.lines.push(sign + line, "\\ No newline at end of file");
  }
  if (sign !== "+") hunk.oldLines += lines.length;
  if (sign !== "-") hunk.newLines += lines.length;
}

export function hunksBetween(before: string, after: string): Hunk[] {
  const lines = linesOf(before);
  const changes = changesOfLines(lines, linesOf(after));
  const hunks: Hunk[] = [];
  let open: Hunk | null = null;
  let shift = 0;
  for (const [index, { start, removed, added }] of changes.entries()) {
    if (open === null) {
      const first = Math.max(0, start - CONTEXT);
      open = { oldStart: first + 1, oldLines: 0, newStart: first + shift + 1, newLines: 0, lines: [] };
      hunks.push(open);
      append(open, " ", lines.slice(first, start));
    }
    const end = start + removed;
    const next = changes[index + 1]?.start ?? Number.POSITIVE_INFINITY;
    const goesOn = next - end <= 2 * CONTEXT;
    append(open, "-", lines.slice(start, end));
    append(open, "+", added);
    append(open, " ", lines.slice(end, goesOn ? next : end + CONTEXT));
    shift += added.length - removed;
    if (!goesOn) open = null;
  }
  return hunks;
}

/** For a piece of a file, whose place in it is not known. */
export function unplacedHunks(from: string, to: string): Hunk[] {
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  return hunksBetween(ended(from), ended(to)).map((hunk) => ({ ...hunk, oldStart: 0, newStart: 0 }));
}

/** A subagent's result has no hunks, so those of its edit come from the call's input. */
export const editHunks = ({ hunks, replacements }: EditText): Hunk[] =>
  hunks.length > 0 ? hunks : replacements.flatMap(({ from, to }) => unplacedHunks(from, to));
