// Texts are compared with LF, as Claude Code records them. This gives a diff the file's own line ends.
import { changesBetween, linesOf } from "./hunks";
import type { FileDiff } from "./netChange";
import { withLf } from "./replay";
import type { OtherTexts, Revision } from "./wholeTexts";

const isCrlf = (text: string): boolean => 2 * text.split("\r\n").length > text.split("\n").length + 1;

/** The lines that it shares with the sample end as they do there, and the others as most of the sample's do. */
function endedLike(sample: string, text: string): string {
  if (!sample.includes("\r\n")) return text;
  const [lines, end] = [linesOf(sample), isCrlf(sample) ? "\r\n" : "\n"];
  let [result, next] = ["", 0];
  for (const { start, removed, added } of changesBetween(withLf(sample), text)) {
    result += lines.slice(next, start).join("") + added.join("").replaceAll("\n", end);
    next = start + removed;
  }
  return result + lines.slice(next).join("");
}

/** An edit keeps a file's line ends, and a Write brings its own. */
const lastWritten = (revisions: readonly Revision[]): string | undefined =>
  revisions.findLast(({ source }) => typeof source?.after === "string")?.source?.after ?? undefined;

function sampleBefore(first: Revision, all: readonly Revision[], others: OtherTexts): string {
  const { source, event } = first;
  if (source?.before?.includes("\r\n")) return source.before;
  return (
    lastWritten(all.slice(0, all.indexOf(first))) ??
    others.backups(event.work.session, all[0]?.event.path ?? event.path)[0] ??
    others.current(all.at(-1)?.event.path ?? event.path) ??
    ""
  );
}

/** `own` are the revisions behind the diff, among `all` of the file's. */
export function withLineEnds(
  diff: FileDiff,
  own: readonly Revision[],
  all: readonly Revision[],
  others: OtherTexts,
): FileDiff {
  const [first] = own;
  if (diff.kind !== "whole" || first === undefined) return diff;
  const before = diff.before && endedLike(sampleBefore(first, all, others), diff.before);
  return { kind: "whole", before, after: diff.after && endedLike(lastWritten(own) ?? before ?? "", diff.after) };
}
