// Rebuilds a file's whole text before and after each of its events.
import type { EditText } from "../session/edit";
import type { FileEvent } from "./fileHistory";
import { applied, mayFollow, undone, withLf } from "./replay";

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

function revisionOf(event: FileEvent): Revision {
  if (event.kind !== "edit")
    return { event, source: undefined, before: undefined, after: event.kind === "remove" ? null : undefined };
  const { source, created } = event.work;
  const given = (text: Text): Text => (typeof text === "string" ? withLf(text) : undefined);
  return { event, source, before: created ? null : given(source?.before), after: given(source?.after) };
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
export function revisionsOf(history: readonly FileEvent[], others: OtherTexts): Revision[] {
  const revisions = history.map(revisionOf);
  const limit = Math.min(TEXT_LIMIT, HISTORY_LIMIT / revisions.length);
  const isOpen = ({ source, before }: Revision): boolean => source !== undefined && before === undefined;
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
