import type { FileDiff } from "../../changes/changedFiles";
import type { Hunk } from "../../session/edit";

export type Side = "before" | "after";

/** A side of a diff that has only hunks, each under a header that is the same on both sides. */
function hunkLines(hunks: readonly Hunk[], side: Side): { text: string; line: number }[] {
  const sign = side === "before" ? "-" : "+";
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const start = Math.max(1, side === "before" ? oldStart : newStart);
    const own = lines.filter((line) => line.startsWith(" ") || line.startsWith(sign));
    return [
      { text: `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, line: start },
      ...own.map((line, index) => ({ text: line.slice(1).replace(/\r$/, ""), line: start + index })),
    ];
  });
}

/** What the diff editor shows on one side. */
export function sideText(diff: FileDiff, side: Side): string {
  if (diff.kind === "nothing") return diff.reason;
  if (diff.kind === "whole") return diff[side] ?? "";
  return hunkLines(diff.hunks, side)
    .map(({ text }) => `${text}\n`)
    .join("");
}

/** The line of the file, from 1, for a line of `sideText`, from 0. */
export function fileLineOf(diff: FileDiff, side: Side, index: number): number {
  if (diff.kind !== "hunks") return index + 1;
  const lines = hunkLines(diff.hunks, side);
  return (lines[index] ?? lines.at(-1))?.line ?? 1;
}
