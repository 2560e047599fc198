import type { Subject } from "../../base/subject";
import { clip, oneLine, plural } from "../../base/text";

/** Some lines of a document, by where they were and a digest, so that their text need not be stored. */
interface Anchor {
  /** From 0. */
  start: number;
  count: number;
  digest: number;
}

/** As an editor splits them. */
export const linesOf = (text: string): string[] => text.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

function digestOf(line: string): number {
  let digest = FNV_OFFSET;
  for (let index = 0; index < line.length; index++) digest = Math.imul(digest ^ line.charCodeAt(index), FNV_PRIME);
  return digest;
}

const combined = (digests: readonly number[]): number =>
  digests.reduce((sum, digest) => (Math.imul(sum, FNV_PRIME) + digest) | 0, 0);

export const anchorAt = (lines: readonly string[], start: number, count: number): Anchor => ({
  start,
  count,
  digest: combined(lines.slice(start, start + count).map(digestOf)),
});

/** Where the same lines start in a version of the document, nearest to where they were. Null if they were changed. */
export function findAnchor(lines: readonly string[], { start, count, digest }: Anchor): number | null {
  if (count > lines.length) return null;
  const digests = lines.map(digestOf);
  // The digest rolls from line to line, so a long range costs no more than a short one.
  const weight = combined([1, ...Array<number>(count).fill(0)]);
  let rolling = 0;
  let nearest: number | null = null;
  for (const [index, entering] of digests.entries()) {
    rolling = (Math.imul(rolling, FNV_PRIME) + entering - Math.imul(digests[index - count] ?? 0, weight)) | 0;
    const first = index - count + 1;
    if (first < 0 || rolling !== digest) continue;
    if (nearest === null || Math.abs(first - start) < Math.abs(nearest - start)) nearest = first;
  }
  return nearest;
}

/** What a document that takes comments is a version of. */
export interface CommentTarget {
  subject: Subject;
  /** The session that wrote it. */
  session: string;
  path: string;
  /** As the agent is told it. */
  name: string;
  /** The document is the text before a change. */
  isOld: boolean;
  /** For a plan's own text, the key of the presentation that put it to the user. */
  presentation?: string;
}

/** A comment of the user's that has not been sent yet. It holds no source text. */
export interface ReviewComment extends CommentTarget {
  id: string;
  at: number;
  text: string;
  /** The address of the document that it was written in. */
  document: string;
  anchor: Anchor;
  /** From 1, in the file, of which the document may be only a part. */
  line: number;
}

/** The comments that the panel counts while it shows this plan and session. */
export const commentsOn = (
  comments: readonly ReviewComment[],
  { plan, session }: { plan: { id: string; sessions: readonly string[] } | null; session: { id: string } | null },
): ReviewComment[] =>
  comments.filter(
    (one) => one.session === session?.id || one.subject.id === plan?.id || plan?.sessions.includes(one.session),
  );

const QUOTED_LINES = 20;
const QUOTED_LINE_LENGTH = 300;

/** A comment with the lines of the document that it was written in, or null if that is gone. */
export interface CommentInDocument {
  comment: ReviewComment;
  lines: readonly string[] | null;
  /** The lines of its file as that is now, if it can be read. */
  current?: readonly string[] | null;
}

export function quoteAt(lines: readonly string[], start: number, count: number): string[] {
  const shown = lines.slice(start, start + Math.min(count, QUOTED_LINES));
  const rest = count - shown.length;
  return [
    ...shown.map((line) => `> ${clip(line, QUOTED_LINE_LENGTH)}`.trimEnd()),
    ...(rest > 0 ? [`(and ${plural(rest, "more line")})`] : []),
  ];
}

export const rangeOf = (line: number, count: number): string => (count > 1 ? `${line}-${line + count - 1}` : `${line}`);

/** Says where a comment's lines are now, whoever has moved them, and quotes them. */
function placeAndQuoteOf({ comment: { name, line, anchor, isOld }, lines, current }: CommentInDocument): string[] {
  const place = (at: number, note = ""): string => `${oneLine(name)}:${rangeOf(at, anchor.count)}${note}`;
  const now = current && !isOld ? findAnchor(current, { ...anchor, start: line - 1 }) : null;
  if (current && now !== null) return [place(now + 1), ...quoteAt(current, now, anchor.count)];
  const then = place(line, isOld ? " (before the change)" : current ? " (changed since)" : "");
  const start = lines && findAnchor(lines, anchor);
  if (lines === null || start === null) return [then, "(The code that this was written on can no longer be quoted.)"];
  return [then, ...quoteAt(lines, start, anchor.count)];
}

/** One message for the agent, in order of file and line. */
export function reviewMessage(comments: readonly CommentInDocument[]): string {
  const parts = comments
    .toSorted(({ comment: a }, { comment: b }) => a.name.localeCompare(b.name) || a.line - b.line || a.at - b.at)
    .map((one) => [...placeAndQuoteOf(one), one.comment.text.trim()].join("\n"));
  return [`Please address ${parts.length === 1 ? "this review comment" : "these review comments"}:`, ...parts].join(
    "\n\n",
  );
}
