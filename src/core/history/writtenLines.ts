// Tells which lines an edit wrote, and which it only moved, indented or formatted.

import { changesBetween, editHunks, linesOf } from "../changes/hunks";
import { withLf } from "../changes/replay";
import type { EditText } from "../session/edit";
import { gistOf, lineDigest } from "./trail";
import { TELLING_LETTERS } from "./why";

export interface WrittenLine {
  digest: string;
  /** The digest of the removed line that said the same, if the edit only moved or formatted this one. */
  was?: string;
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

/** Finds the line in which a gist starts, among lines that a formatter may have joined or wrapped. */
function finderIn(lines: readonly string[]): (gist: string) => string | undefined {
  const gists = lines.map(gistOf);
  const all = gists.join("");
  let end = 0;
  const ends = gists.map(({ length }) => (end += length));
  return (gist) => {
    const start = gist.length < TELLING_LETTERS ? -1 : all.indexOf(gist);
    return start < 0 ? undefined : lineDigest(lines[ends.findIndex((one) => one > start)] ?? "");
  };
}

/** Without the blank lines. An edit that `mayWrap` is a command's, which may be a formatter. */
export function writtenLinesOf(text: EditText, mayWrap: boolean): WrittenLine[] {
  const { added, removed } = linesChangedBy(text);
  const gone = new Set(removed.map(lineDigest));
  const find = finderIn(mayWrap ? removed : []);
  return added
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const [digest, gist] = [lineDigest(line), gistOf(line)];
      const was = gone.has(digest) && gist.length >= TELLING_LETTERS ? digest : find(gist);
      return was === undefined ? { digest } : { digest, was };
    });
}
