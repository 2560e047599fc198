import { memoizeByObject } from "../base/memoize";
import type { EditText, LineCount } from "../session/edit";
import type { SessionWork } from "../session/work";
import { fileHistoriesIn } from "./fileHistory";
import { changesBetween, linesOf } from "./hunks";
import { type FileDiff, type NetChange, netChangeOf } from "./netChange";
import { withLf } from "./replay";
import { isSeenByGit, type OtherTexts, type Revision, revisionsOf } from "./wholeTexts";

// Texts are compared with LF, as Claude Code records them. This gives a diff the file's own line ends.

const isCrlf = (text: string): boolean => 2 * text.split("\r\n").length > text.split("\n").length + 1;

/** Gives a text the sample's line ends: a line that both have ends as it does there, and any other as most do. */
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

/** The text before an event, if its record kept CRLF. An edit tool's record does not, while git's and a removal's do. */
function crlfTextBefore({ event: { work } }: Revision): string | undefined {
  if (work.kind !== "edit" || work.source === undefined) return undefined;
  const { before, hunks } = work.source;
  const removed = work.deleted ? hunks.flatMap(({ lines }) => lines.filter((line) => line.startsWith("-"))) : [];
  const text = before ?? removed.map((line) => `${line.slice(1)}\n`).join("");
  return text.includes("\r\n") ? text : undefined;
}

function sampleBefore(first: Revision, all: readonly Revision[], others: OtherTexts): string {
  const { event } = first;
  return (
    crlfTextBefore(first) ??
    lastWritten(all.slice(0, all.indexOf(first))) ??
    others.backups(event.work.session, all[0]?.event.path ?? event.path)[0] ??
    others.current(all.at(-1)?.event.path ?? event.path) ??
    all.map(crlfTextBefore).find(Boolean) ??
    ""
  );
}

/** `own` are the revisions behind the diff, among `all` of the file's. */
function withLineEnds(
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

export type { FileDiff, OtherTexts };

export interface ChangedFile extends LineCount {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  renamedFrom: string | null;
  /** How much of the change can be shown. */
  known: FileDiff["kind"];
  /** `edit`: an edit tool changed it. `command`: a command or an MCP tool did. `commit`: only a commit shows it. */
  source: "edit" | "command" | "commit";
  /** The diff starts from git's text, which may lack what was uncommitted before the work. */
  isComparedWithGit: boolean;
  /** Why the change may not be the session's. */
  doubt: string | null;
  /** The last change to it in the span. */
  session: string;
  changedAt: number;
  /** The last change to it before the span, which its diff does not show, or 0. */
  earlierChangeAt: number;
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

/** Several spans may start at one edit, such as the session, a turn and a step. */
const SPANS_REMEMBERED = 4;
const netChanges = new WeakMap<EditText, { revisions: readonly Revision[]; change: NetChange }[]>();

const isSame = (a: Revision, b: Revision | undefined): boolean =>
  a.source === b?.source &&
  a.event.kind === b?.event.kind &&
  a.event.followsCommand === b.event.followsCommand &&
  a.before === b.before &&
  a.after === b.after;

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
function changeOf(revisions: readonly Revision[], all: readonly Revision[], others: OtherTexts): FileChange | null {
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
  const works = revisions.map(({ event }) => event.work);
  const sources = works.map((work) => (work.kind === "edit" ? (work.by ?? "edit") : "command"));
  const source = sources.includes("edit") ? "edit" : sources.includes("command") ? "command" : "commit";
  const doubt = works.map((work) => (work.kind === "edit" && work.doubt) || null).find(Boolean) ?? null;
  const isComparedWithGit = isSeenByGit(first.event) && !isNew;
  return {
    file: {
      path,
      status,
      renamedFrom,
      known: diff.kind,
      source,
      isComparedWithGit,
      doubt,
      session,
      changedAt,
      earlierChangeAt: all[all.indexOf(first) - 1]?.event.work.at ?? 0,
      added,
      removed,
    },
    diff: () => withLineEnds(diff, revisions, all, others),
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
    return changeOf(own, all, others) ?? [];
  });
}
