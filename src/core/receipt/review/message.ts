import { clip, oneLine, plural } from "../../base/text";
import { findAnchor } from "./anchor";
import type { ReviewComment } from "./comment";

const QUOTED_LINES = 20;
const QUOTED_LINE_LENGTH = 300;

/** A comment with the lines of the document that it was written in, or null if that is gone. */
export interface CommentInDocument {
  comment: ReviewComment;
  lines: readonly string[] | null;
}

export function quoteAt(lines: readonly string[], start: number, count: number): string[] {
  const shown = lines.slice(start, start + Math.min(count, QUOTED_LINES));
  const rest = count - shown.length;
  return [
    ...shown.map((line) => `> ${clip(line, QUOTED_LINE_LENGTH)}`.trimEnd()),
    ...(rest > 0 ? [`(and ${plural(rest, "more line")})`] : []),
  ];
}

function quoteOf({ comment: { anchor }, lines }: CommentInDocument): string[] {
  const start = lines && findAnchor(lines, anchor);
  if (lines === null || start === null) return ["(The code that this was written on can no longer be quoted.)"];
  return quoteAt(lines, start, anchor.count);
}

export const rangeOf = (line: number, count: number): string => (count > 1 ? `${line}-${line + count - 1}` : `${line}`);

function placeOf({ name, line, anchor, isOld }: ReviewComment): string {
  return `${oneLine(name)}:${rangeOf(line, anchor.count)}${isOld ? " (before the change)" : ""}`;
}

/** One message for the agent, in order of file and line. */
export function reviewMessage(comments: readonly CommentInDocument[]): string {
  const parts = comments
    .toSorted(({ comment: a }, { comment: b }) => a.name.localeCompare(b.name) || a.line - b.line || a.at - b.at)
    .map((one) => [placeOf(one.comment), ...quoteOf(one), one.comment.text.trim()].join("\n"));
  return [`Please address ${parts.length === 1 ? "this review comment" : "these review comments"}:`, ...parts].join(
    "\n\n",
  );
}
