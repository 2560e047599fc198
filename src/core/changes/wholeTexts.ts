// Rebuilds a file's whole text before and after each of its events.

import type { EditText } from "../session/edit";
import type { FileEvent } from "./fileHistory";
import { applied, mayFollow, sideOf, undone, withLf } from "./replay";

/** Texts from outside the transcript, which may give a file's whole text where that does not. */
export interface OtherTexts {
  /** As the file is now. Null if it is gone, binary or too large. */
  current(path: string): string | null;
  /** The copies that the agent kept of it during a session, the oldest first. */
  backups(session: string, path: string): string[];
}

/** Null where there is no file, and undefined where the text is not known. */
export type Text = string | null | undefined;

export interface Revision {
  event: FileEvent;
  source: EditText | undefined;
  before: Text;
  after: Text;
}

export const TEXT_LIMIT = 2 * 1024 * 1024;
/** For all the texts of one file together, since each stays in memory. */
const HISTORY_LIMIT = 64 * 1024 * 1024;

type Replay = (text: string, edit: EditText) => string | null;

/** An edit may be tried on its neighbour's text, on today's and on some backups. */
const TEXTS_REMEMBERED = 4;

function remembered(replay: Replay): Replay {
  const known = new WeakMap<EditText, { text: string; result: string | null }[]>();
  return (text, edit) => {
    const tried = known.get(edit) ?? [];
    const found = tried.find((one) => one.text === text);
    if (found) return found.result;
    const result = replay(text, edit);
    known.set(edit, [{ text, result }, ...tried.slice(0, TEXTS_REMEMBERED - 1)]);
    return result;
  };
}

const apply = remembered(applied);
const undo = remembered(undone);

const given = (text: Text): Text => (typeof text === "string" ? withLf(text) : undefined);

/** Git has seen how the change ended, and knows only its own text from before the work. */
export const isSeenByGit = ({ work }: FileEvent): boolean => work.kind === "edit" && work.blobs !== undefined;

/** What the file was before an event, for want of an earlier event that tells. */
function ownTextBefore({ work }: FileEvent): Text {
  if (work.kind !== "edit") return undefined;
  if (work.created) return null;
  const hunks = work.source?.hunks ?? [];
  // The hunks of a removal hold the whole file.
  return work.deleted && hunks.length > 0
    ? hunks.flatMap((hunk) => sideOf(hunk, "-")).join("")
    : given(work.source?.before);
}

function revisionOf(event: FileEvent, index: number): Revision {
  const before = isSeenByGit(event) && index > 0 ? undefined : ownTextBefore(event);
  if (event.kind !== "edit")
    return { event, source: undefined, before, after: event.kind === "remove" ? null : undefined };
  return { event, source: event.work.source, before, after: given(event.work.source?.after) };
}

/** A change that git has seen starts where the one before it ended, and ends where the next edit started. */
function fillSeen(revisions: readonly Revision[]): void {
  revisions.forEach((revision, index) => {
    const [previous, next] = [revisions[index - 1], revisions[index + 1]];
    if (!isSeenByGit(revision.event)) return;
    if (revision.after === undefined && next && !isSeenByGit(next.event)) revision.after = next.before;
    if (revision.before === undefined)
      revision.before = previous?.after === undefined ? ownTextBefore(revision.event) : previous.after;
  });
}

/** Takes `text` for what came before, if the edit agrees with it. */
function fillFromBefore(revision: Revision, text: Text, limit: number): void {
  const { event, source } = revision;
  const before = revision.before === undefined ? (text ?? undefined) : revision.before;
  if (before === undefined || (revision.before !== undefined && revision.after !== undefined)) return;
  if (event.kind === "remove") revision.before = before;
  if (event.kind === "move") Object.assign(revision, { before, after: before });
  const after = source && (before?.length ?? 0) <= limit ? apply(before ?? "", source) : null;
  if (after !== null) Object.assign(revision, { before, after });
}

function fillFromAfter(revision: Revision, text: Text, limit: number): void {
  const { event, source } = revision;
  const after = revision.after === undefined ? text : revision.after;
  if (revision.before !== undefined || typeof after !== "string") return;
  if (event.kind === "move") Object.assign(revision, { before: after, after });
  const before = source && after.length <= limit ? undo(after, source) : null;
  if (before !== null) Object.assign(revision, { before, after });
}

/** The transcript's own texts come first, so that the disk is read only for what they leave open. */
function revisionsByEdits(history: readonly FileEvent[], others: OtherTexts): Revision[] {
  const revisions = history.map(revisionOf);
  const limit = Math.min(TEXT_LIMIT, HISTORY_LIMIT / revisions.length);
  const isOpen = ({ event, source, before }: Revision): boolean =>
    source !== undefined && before === undefined && !isSeenByGit(event);
  const forwards = (fallbacks: (revision: Revision, previous: Revision | undefined) => string[]): void =>
    revisions.forEach((revision, index) => {
      const previous = revisions[index - 1];
      fillFromBefore(revision, previous?.after, limit);
      if (isOpen(revision)) for (const text of fallbacks(revision, previous)) fillFromBefore(revision, text, limit);
    });
  const backwards = (last: Text): void => {
    let text = last;
    for (const revision of revisions.toReversed()) {
      fillFromAfter(revision, text, limit);
      text = revision.before;
    }
  };
  forwards(() => []);
  backwards(undefined);
  if (!revisions.some(isOpen)) return revisions;
  const backups = new Map<string, string[]>();
  forwards(({ event: { work, path }, source }, previous) => {
    // With no hunks, nothing would show that a backup is the text that was overwritten.
    if (source?.after !== null && source?.hunks.length === 0 && previous !== undefined) return [];
    const key = `${work.session} ${path}`;
    const texts = backups.get(key) ?? others.backups(work.session, path).map(withLf);
    backups.set(key, texts);
    return texts.filter((text) => previous?.source === undefined || mayFollow(text, previous.source));
  });
  const last = history.at(-1);
  const current = last && revisions.some(isOpen) ? others.current(last.path) : null;
  if (current !== null) backwards(withLf(current));
  return revisions;
}

export function revisionsOf(history: readonly FileEvent[], others: OtherTexts): Revision[] {
  const revisions = revisionsByEdits(history, others);
  fillSeen(revisions);
  return revisions;
}
