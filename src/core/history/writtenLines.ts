// Tells which lines an edit wrote, and which it only moved, indented or formatted.

import { changesBetween, editHunks, linesOf } from "../changes/hunks";
import { withLf } from "../changes/replay";
import type { EditText } from "../session/edit";
import { gistOf, lineDigest } from "./trail";
import { saysEnough } from "./why";

export interface WrittenLine {
  digest: string;
  /** The digest of the removed line that said the same, if the edit only formatted this one. */
  was?: string;
}

export interface EditLines {
  added: WrittenLine[];
  /** The digests of the telling lines that the edit took out. */
  removed: string[];
}

function linesChangedBy(text: EditText): Record<"added" | "removed", string[]> {
  const { created, before, after, hunks } = text;
  if (after !== null && (created || before !== null)) {
    const old = withLf(before ?? "");
    const [lines, changes] = [linesOf(old), changesBetween(old, withLf(after))];
    return {
      added: changes.flatMap(({ added }) => added),
      removed: changes.flatMap(({ start, removed }) => lines.slice(start, start + removed)),
    };
  }
  if (after !== null && hunks.length === 0) return { added: after.split("\n"), removed: [] };
  const lines = editHunks(text).flatMap((hunk) => hunk.lines);
  const signed = (sign: string): string[] => lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
  return { added: signed("+"), removed: signed("-") };
}

/** Finds the line in which another starts, among lines that a formatter may have joined or wrapped. */
function finderIn(lines: readonly string[]): (line: string) => string | undefined {
  const gists = lines.map(gistOf);
  const all = gists.join("");
  let end = 0;
  const ends = gists.map(({ length }) => (end += length));
  return (line) => {
    const start = all !== "" && saysEnough(line) ? all.indexOf(gistOf(line)) : -1;
    return start < 0 ? undefined : lineDigest(lines[ends.findIndex((one) => one > start)] ?? "");
  };
}

/** Without the blank lines. An edit that `mayWrap` is a command's, which may be a formatter. */
export function linesOfEdit(text: EditText, mayWrap: boolean): EditLines {
  const lines = linesChangedBy(text);
  const removed = lines.removed.filter(saysEnough).map(lineDigest);
  const gone = new Set(removed);
  const find = finderIn(mayWrap ? lines.removed : []);
  const added = lines.added
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const digest = lineDigest(line);
      const was = gone.has(digest) ? digest : find(line);
      return was === undefined ? { digest } : { digest, was };
    });
  return { added, removed };
}

/** The lines that some edits took out as often as they put them in, as in a move to another place or file. */
export function movedBy(edits: readonly EditLines[]): Set<string> {
  const gained = new Map<string, number>();
  const count = (digest: string, by: number): unknown => gained.set(digest, (gained.get(digest) ?? 0) + by);
  for (const { added, removed } of edits) {
    for (const { digest } of added) count(digest, 1);
    for (const digest of removed) count(digest, -1);
  }
  return new Set([...gained].flatMap(([digest, gain]) => (gain > 0 ? [] : digest)));
}
