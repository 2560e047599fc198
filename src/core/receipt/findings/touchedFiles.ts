// The files that the work touched, each with its edits.

import { isScratch } from "../../base/fileKinds";
import { type Finding, listed, NAMES_SHOWN, quote } from "../../base/finding";
import { memoizeByObject, memoizeRecent } from "../../base/memoize";
import { baseName, relativeTo } from "../../base/paths";
import type { Subject } from "../../base/subject";
import { filesIn, type OtherTexts } from "../../changes/changedFiles";
import type { FileEvent } from "../../changes/fileHistory";
import { hunksBetween } from "../../changes/hunks";
import { withLf } from "../../changes/replay";
import type { Revision } from "../../changes/wholeTexts";
import type { EditText } from "../../session/edit";
import type { SessionWork } from "../../session/work";
import type { CheckRun } from "../runs";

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

const creationBy = memoizeByObject((source: EditText): EditText => ({ ...source, created: true }));

function sourceOf({ source, before }: Revision): EditText | undefined {
  if (!source || !lacksHunks(source) || before === undefined) return source;
  return before === null ? creationBy(source) : overwritesBy(source)(before);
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

export interface ReceiptFacts {
  subject: Subject;
  root: string;
  work: readonly SessionWork[];
  others: OtherTexts;
  files: readonly TouchedFile[];
  runs: readonly CheckRun[];
}

/** `how` tells apart the findings of one code about one file. */
export const fileFinding = (
  code: string,
  { subject }: ReceiptFacts,
  { path, name }: TouchedFile,
  { how, message, brief, quotes }: { how: string; message: string; brief: string; quotes: readonly string[] },
): Finding => ({
  code,
  key: `${code} ${subject.id} ${how} ${name}`,
  message,
  brief,
  proof: listed(quotes.map((text, index) => (index < NAMES_SHOWN ? quote(text) : text))),
  show: { kind: "change", subject, path },
});
