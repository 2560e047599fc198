// What some of a file's revisions amount to, without what anyone else did between them.

import { countOfHunks, type Hunk, type LineCount, totalOf } from "../session/edit";
import { changesBetween, editHunks, hunksBetween, type LineChange, linesOf, unplacedHunks } from "./hunks";
import { isSeenByGit, type Revision, TEXT_LIMIT, type Text } from "./wholeTexts";

const end = ({ start, removed }: LineChange): number => start + removed;

/** Two insertions at one place have no order. */
const collide = (first: LineChange, second: LineChange): boolean =>
  second.start < end(first) || (second.start === end(first) && first.removed === 0 && second.removed === 0);

/** Makes the change from `base` to `changed` in another version of `base`. Null if both changed the same lines. */
function merged(base: string, changed: string, other: string): string | null {
  const [own, others] = [changesBetween(base, changed), changesBetween(base, other)];
  const lines = linesOf(base);
  const parts: string[] = [];
  let previous: LineChange | undefined;
  for (const change of [...own, ...others].sort((a, b) => a.start - b.start || a.removed - b.removed)) {
    if (previous && collide(previous, change)) return null;
    parts.push(lines.slice(previous ? end(previous) : 0, change.start).join(""), change.added.join(""));
    previous = change;
  }
  parts.push(lines.slice(previous ? end(previous) : 0).join(""));
  const filled = parts.filter((part) => part !== "");
  return filled.slice(0, -1).every((part) => part.endsWith("\n")) ? filled.join("") : null;
}

export type FileDiff =
  /** Null for the side on which the file does not exist. */
  | { kind: "whole"; before: string | null; after: string | null }
  | { kind: "hunks"; hunks: Hunk[] }
  | { kind: "nothing"; reason: string };

export interface NetChange extends LineCount {
  diff: FileDiff;
}

/** Each merge takes two diffs of the whole file. */
const MERGE_LIMIT = 40;

/** Joins the revisions that follow each other with no other change between. */
function joined(revisions: readonly Revision[], isOwnGap: (last: Revision, next: Revision) => boolean): Revision[] {
  const runs: Revision[] = [];
  for (const [index, revision] of revisions.entries()) {
    const [last, previous] = [runs.at(-1), revisions[index - 1]];
    const isKnown = last?.before !== undefined && revision.before !== undefined && revision.after !== undefined;
    if (last && previous && ((isKnown && last.after === revision.before) || isOwnGap(previous, revision)))
      last.after = revision.after;
    else runs.push({ ...revision });
  }
  return runs;
}

const isOwnGap = (last: Revision, next: Revision): boolean =>
  next.event.followsCommand === true || isSeenByGit(last.event) || isSeenByGit(next.event);

/** The first text with only these changes made to it. */
function lastTextOf(runs: readonly Revision[]): Text {
  if (runs.at(-1)?.after === null) return null;
  if (runs.length > MERGE_LIMIT) return undefined;
  let text = runs[0]?.before;
  for (const { before, after } of runs) {
    if (text === undefined || before === undefined || after === undefined) return undefined;
    if (text === before) text = after;
    else
      text =
        text === null || before === null || after === null ? undefined : (merged(before, after, text) ?? undefined);
  }
  return text;
}

function hunksOf({ before, after, source }: Revision): Hunk[] {
  if (before !== undefined && after !== undefined) return hunksBetween(before ?? "", after ?? "");
  if (source === undefined) return [];
  return source.hunks.length === 0 && source.after !== null ? unplacedHunks("", source.after) : editHunks(source);
}

const isLost = ({ event, source }: Revision): boolean => event.kind === "edit" && source === undefined;

const nothing = (reason: string, count: LineCount = { added: 0, removed: 0 }): NetChange => ({
  ...count,
  diff: { kind: "nothing", reason },
});

/** The counts of a change that git has seen are from before the work, and so hold those of earlier edits. */
function countOfEdits(revisions: readonly Revision[]): LineCount {
  const edits = revisions.flatMap(({ event: { work } }) => (work.kind === "edit" ? work : []));
  return totalOf(
    edits.slice(
      Math.max(
        0,
        edits.findLastIndex(({ by, blobs }) => blobs && by === "command"),
      ),
    ),
  );
}

function wholeChange(before: string | null, after: string | null): NetChange {
  const changes = changesBetween(before ?? "", after ?? "");
  const count = totalOf(changes.map(({ added, removed }) => ({ added: added.length, removed })));
  return { ...count, diff: { kind: "whole", before, after } };
}

export function netChangeOf(revisions: readonly Revision[]): NetChange {
  if (revisions.some(isLost)) return nothing("Its transcript is gone.", countOfEdits(revisions));
  const changing = revisions.filter(({ event }) => event.kind !== "move");
  const own = changing.length > 0 ? changing : revisions;
  const runs = joined(own, isOwnGap);
  const texts = runs.flatMap(({ before, after }) => [before ?? "", after ?? ""]);
  if (texts.some(({ length }) => length > TEXT_LIMIT))
    return nothing("It is too large to show.", countOfEdits(revisions));
  if (texts.some((text) => text.includes("\0"))) return nothing("It is a binary file.");
  const [before, after] = [runs[0]?.before, lastTextOf(runs)];
  if (before !== undefined && after !== undefined) return wholeChange(before, after);
  if (own.some(({ event }) => isSeenByGit(event)))
    return nothing("Neither git nor the checkout has this text any longer.", countOfEdits(own));
  const hunks = joined(own, () => false).flatMap(hunksOf);
  if (hunks.length > 0) return { ...countOfHunks(hunks), diff: { kind: "hunks", hunks } };
  const verb = after === null ? "removed" : "moved";
  return nothing(
    revisions.at(-1)?.event.kind === "edit"
      ? "The transcript does not hold its text."
      : `A command ${verb} it, and the transcript does not hold its text.`,
  );
}
