// What a file's edits come to, line by line: a line that was added and removed again is in neither list.

import { memoizeByObject } from "../../base/memoize";
import { editHunks } from "../../changes/hunks";
import type { EditText } from "../../session/edit";
import type { TouchedFile } from "./touchedFiles";

/** A longer line is generated or data, and is cut so that no pattern is slow on it. */
const LINE_LIMIT = 400;

export interface DiffLine {
  sign: string;
  /** Trimmed. */
  text: string;
  indent: number;
}

interface NetLines {
  added: ReadonlySet<string>;
  removed: ReadonlySet<string>;
  /** Above zero for a line that was added, and below for one that was removed. */
  counts: ReadonlyMap<string, number>;
}

export function diffLine(sign: string, line: string): DiffLine {
  const start = line.slice(0, LINE_LIMIT);
  return { sign, text: start.trim(), indent: start.length - start.trimStart().length };
}

/** A new file that is given whole is one hunk of added lines. */
export const hunksOf = memoizeByObject((edit: EditText): DiffLine[][] =>
  edit.created && edit.after !== null
    ? [edit.after.split("\n").map((line) => diffLine("+", line))]
    : editHunks(edit).map(({ lines }) => lines.map((line) => diffLine(line.charAt(0), line.slice(1)))),
);

export const sideOf = (hunk: readonly DiffLine[], sign: "+" | "-"): DiffLine[] =>
  hunk.filter((line) => line.sign === sign || line.sign === " ");

/** Computes a result again only when the file has had another edit, or has moved. */
export function memoizeByEdits<Value>(compute: (file: TouchedFile) => Value): (file: TouchedFile) => Value {
  const results = new WeakMap<EditText, { edits: number; name: string; value: Value }>();
  return (file) => {
    const { sources, name } = file;
    const [first, last] = [sources[0], sources.at(-1)];
    if (first === undefined || last === undefined) return compute(file);
    const known = results.get(last);
    if (known?.edits === sources.length && known.name === name) return known.value;
    const value = compute(file);
    results.delete(sources.at(-2) ?? first);
    results.set(last, { edits: sources.length, name, value });
    return value;
  };
}

export function netOf(lines: readonly Pick<DiffLine, "sign" | "text">[]): NetLines {
  const counts = new Map<string, number>();
  for (const { sign, text } of lines)
    if (sign === "+" || sign === "-") counts.set(text, (counts.get(text) ?? 0) + (sign === "+" ? 1 : -1));
  const where = (sign: number): Set<string> =>
    new Set([...counts.keys()].filter((text) => text !== "" && Math.sign(counts.get(text) ?? 0) === sign));
  return { added: where(1), removed: where(-1), counts };
}

export const netLinesOf = memoizeByEdits(({ sources }): NetLines => netOf(sources.flatMap(hunksOf).flat()));

export const isComment = (text: string): boolean => /^(?:\/\/|\/\*|\*|#(?![[!])|<!--)/.test(text);
