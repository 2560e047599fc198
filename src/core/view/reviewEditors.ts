// What the editors that show a receipt's diffs and outputs say.

import { baseName } from "../base/paths";
import { clip, oneLine, plural, stripControls } from "../base/text";
import type { ReceiptDiff, Span } from "../receipt/receipt";
import { SOURCE_NOTES } from "../receipt/receipt";

/** The multi-file diff loads every file that it is given. */
export const MOST_FILES_IN_DIFF = 300;
const LONGEST_NAME = 40;

export function spanName(span: Span, steps: readonly { line: number; title: string }[]): string {
  switch (span.kind) {
    case "all":
      return "all changes";
    case "since":
      return "since you last looked";
    case "turn":
      return span.number === null ? "last turn" : `turn ${span.number}`;
    case "step":
      return clip(oneLine(steps.find(({ line }) => line === span.line)?.title ?? "one step"), LONGEST_NAME);
  }
}

/** What a title says of a diff that is not plainly the agent's change to the whole file. */
const CAVEATS: Record<string, (one: ReceiptDiff) => boolean> = {
  "hunks only": ({ diff }) => diff.kind === "hunks",
  "compared with git": ({ file }) => file.isComparedWithGit,
  "maybe not the agent's": ({ file }) => Boolean(file.doubt),
};

export function fileDiffTitle(one: ReceiptDiff, span: string): string {
  const caveats = Object.entries(CAVEATS).flatMap(([caveat, holds]) => (holds(one) ? caveat : []));
  const notes = [SOURCE_NOTES[one.file.source], ...caveats, span].filter(Boolean);
  return `${oneLine(baseName(one.file.path))} (${notes.join(", ")})`;
}

export function multiDiffTitle(subject: string, span: string, shown: readonly ReceiptDiff[], total: number): string {
  const notes = [
    ...Object.entries(CAVEATS).flatMap(([caveat, holds]) =>
      shown.some(holds) ? `${caveat} for ${plural(shown.filter(holds).length, "file")}` : [],
    ),
    ...(total > shown.length ? [`${plural(total - shown.length, "file")} not shown`] : []),
  ];
  return `${clip(oneLine(subject), LONGEST_NAME)}: ${[span, ...notes].join(", ")}`;
}

/** A progress bar draws over its line after a carriage return, so only a line's last state is kept. */
const asLastDrawn = (line: string): string =>
  line
    .split("\r")
    .map(stripControls)
    .findLast((part) => part !== "") ?? "";

export const outputText = ({ script, output }: { script: string; output: string }): string =>
  `$ ${stripControls(script)}\n\n${output.split("\n").map(asLastDrawn).join("\n")}`;
