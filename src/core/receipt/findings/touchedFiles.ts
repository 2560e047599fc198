// The files that the work touched, each with its edits.

import { memoizeByObject, memoizeRecent } from "../../base/memoize";
import { baseName, isWithin, relativeTo } from "../../base/paths";
import { filesIn, type OtherTexts } from "../../changes/changedFiles";
import type { FileEvent } from "../../changes/fileHistory";
import { hunksBetween } from "../../changes/hunks";
import { withLf } from "../../changes/replay";
import type { Revision } from "../../changes/wholeTexts";
import type { EditText } from "../../session/edit";
import type { SessionWork } from "../../session/work";

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/folders|var\/tmp)\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/i;
export const PATHS_CACHED = 20_000;
const ROOTS_CACHED = 4;

export interface TouchedFile {
  /** Where it is now. */
  path: string;
  /** From the root, with forward slashes. */
  name: string;
  base: string;
  /** Whether the work made it. */
  isNew: boolean;
  isDeleted: boolean;
  /** None once the transcript is gone. */
  sources: EditText[];
  /** The place in the work of its last edit, or -1. */
  lastEdit: number;
  /** The same for its removal. */
  deletedAt: number;
  /** Where it was until its last move, and when it left there. */
  beforeMove: Pick<TouchedFile, "path" | "name" | "base" | "deletedAt"> | null;
}

export const isScratch = (path: string, root: string): boolean => TEMPORARY.test(`${path}/`) && !isWithin(path, root);

type Place = Pick<TouchedFile, "path" | "name" | "base"> & { isScratch: boolean };

const placesIn = memoizeRecent(
  (root) =>
    memoizeRecent(
      (path): Place => ({
        path,
        name: relativeTo(root, path).replaceAll("\\", "/"),
        base: baseName(path),
        isScratch: isScratch(path, root),
      }),
      PATHS_CACHED,
    ),
  ROOTS_CACHED,
);

/** A subagent's Write over a file tells only the new text. */
const lacksHunks = (source: EditText | undefined): boolean =>
  source !== undefined && !source.created && source.after !== null && source.hunks.length === 0;

/** The same edit for the same texts, since the rules remember their results by edit. */
const overwritesBy = memoizeByObject((source: EditText) =>
  memoizeRecent(
    (before): EditText => ({ ...source, before, hunks: hunksBetween(before, withLf(source.after ?? "")) }),
    1,
  ),
);

function sourceOf({ source, before }: Revision): EditText | undefined {
  return source && lacksHunks(source) && typeof before === "string" ? overwritesBy(source)(before) : source;
}

export function touchedFilesIn(work: readonly SessionWork[], root: string, others: OtherTexts): TouchedFile[] {
  const placeOf = placesIn(root);
  const indexes = new Map(work.map((one, index) => [one, index]));
  const indexOf = (event: FileEvent | undefined): number => (event && indexes.get(event.work)) ?? -1;
  return filesIn(work).flatMap(({ history, revisionsWith }) => {
    const [first, last] = [history[0], history.at(-1)];
    if (first === undefined || last === undefined || (last.kind === "remove" && last.holdsKnownFiles)) return [];
    const { isScratch, ...place } = placeOf(last.path);
    if (isScratch) return [];
    const given = history.map((event) => (event.kind === "edit" ? event.work.source : undefined));
    const sources = given.some(lacksHunks) ? revisionsWith(others).map(sourceOf) : given;
    // A file that is moved onto it, such as its backup, undoes the edits so far.
    const start = history.findLastIndex(({ kind }) => kind === "overwrite") + 1;
    const move = history.findLast((event) => event.kind === "move");
    return {
      ...place,
      isNew: first.kind === "edit" && first.work.created,
      isDeleted: last.kind === "remove",
      sources: sources.slice(start).filter((source) => source !== undefined),
      lastEdit: indexOf(history.slice(start).findLast(({ kind }) => kind === "edit")),
      deletedAt: indexOf(history.findLast(({ kind }) => kind === "remove")),
      beforeMove: move ? { ...placeOf(move.from), deletedAt: indexOf(move) } : null,
    };
  });
}
