import { memoizeByObject } from "../base/memoize";
import type { EditText, LineCount } from "../session/edit";
import type { SessionWork } from "../session/work";
import { fileHistoriesIn } from "./fileHistory";
import { withLineEnds } from "./lineEnds";
import { type FileDiff, type NetChange, netChangeOf } from "./netChange";
import { type OtherTexts, type Revision, revisionsOf } from "./wholeTexts";

export type { FileDiff, OtherTexts };

export interface ChangedFile extends LineCount {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  renamedFrom: string | null;
  /** How much of the change can be shown. */
  known: FileDiff["kind"];
  /** The last change to it in the span. */
  session: string;
  changedAt: number;
}

export interface FileChange {
  file: ChangedFile;
  diff(): FileDiff;
}

/** One list of work is asked about once for each step, and its files are rebuilt once. */
export const filesIn = memoizeByObject((work: readonly SessionWork[]) =>
  fileHistoriesIn(work).map((history) => ({
    history,
    revisionsWith: memoizeByObject((others: OtherTexts) => revisionsOf(history, others)),
  })),
);

/** The spans that start at one edit: such as the session, a turn and a step. */
const SPANS_REMEMBERED = 4;
const netChanges = new WeakMap<EditText, { revisions: readonly Revision[]; change: NetChange }[]>();

const isSame = (a: Revision, b: Revision | undefined): boolean =>
  a.source === b?.source && a.event.kind === b?.event.kind && a.before === b.before && a.after === b.after;

/** Sources outlive the work that holds them, so an append costs a diff only for the file that it changed. */
function rememberedChangeOf(revisions: readonly Revision[]): NetChange {
  const key = revisions.find(({ source }) => source)?.source;
  if (key === undefined) return netChangeOf(revisions);
  const known = netChanges.get(key) ?? [];
  const found = known.find(
    (one) => one.revisions.length === revisions.length && one.revisions.every((a, at) => isSame(a, revisions[at])),
  ) ?? { revisions, change: netChangeOf(revisions) };
  netChanges.set(key, [found, ...known.filter((one) => one !== found)].slice(0, SPANS_REMEMBERED));
  return found.change;
}

/** Null if the file ends as it began. */
function changeOf(revisions: readonly Revision[], diffWith: (diff: FileDiff) => FileDiff): FileChange | null {
  const [first, last] = [revisions[0], revisions.at(-1)];
  if (first === undefined || last === undefined) return null;
  const [isNew, isGone] = [first.before === null, last.after === null];
  if (isNew && isGone) return null;
  const oldPath = first.event.kind === "move" ? first.event.from : first.event.path;
  const isMoved = oldPath !== last.event.path && revisions.some(({ event }) => event.kind === "move");
  if (!isMoved && revisions.every(({ event }) => event.kind === "move")) return null;
  const { diff, added, removed } = rememberedChangeOf(revisions);
  if (!isMoved && diff.kind === "whole" && diff.before === diff.after) return null;
  const status = isNew ? "added" : isGone ? "deleted" : isMoved ? "renamed" : "modified";
  const { session, at: changedAt } = last.event.work;
  const path = isGone ? oldPath : last.event.path;
  const renamedFrom = status === "renamed" ? oldPath : null;
  return {
    file: { path, status, renamedFrom, known: diff.kind, session, changedAt, added, removed },
    diff: () => diffWith(diff),
  };
}

/** What the work in a span did to each file. The work around the span helps to rebuild its texts. */
export function fileChangesIn(
  work: readonly SessionWork[],
  isInSpan: (work: SessionWork) => boolean,
  others: OtherTexts,
): FileChange[] {
  return filesIn(work).flatMap(({ history, revisionsWith }) => {
    if (!history.some((event) => isInSpan(event.work))) return [];
    const all = revisionsWith(others);
    const own = all.filter(({ event }) => isInSpan(event.work));
    return changeOf(own, (diff) => withLineEnds(diff, own, all, others)) ?? [];
  });
}
