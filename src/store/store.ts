import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Report } from "../core/base/problem";
import type { Choice } from "../core/progress/choice";
import { choiceKey } from "../core/progress/choice";
import type { HandoffNote } from "../core/progress/notes";
import { isAbout } from "../core/progress/retention";
import type { ReviewComment } from "../core/receipt/review/comment";
import type { Reviewable } from "../core/receipt/review/reviewed";
import type { SessionMark } from "../core/view/sessions/marks";
import { INSTALLED_KEY, markKey, sessionKey } from "../core/view/sessions/marks";
import { fail } from "../system/errors";
import { FORMATS, type Format } from "./formats";
import { MIGRATIONS } from "./migration";
import { RecordFolder, storeFolder } from "./recordFolder";

/** Waypoint's own files, shared by every window and the command line. */
export type Store = {
  [Kind in keyof typeof FORMATS]: (typeof FORMATS)[Kind] extends Format<infer T> ? RecordFolder<T> : never;
};

export const openStore = (configDir: string): Store =>
  Object.fromEntries(
    Object.entries<Format<unknown>>(FORMATS).map(([kind, format]) => [
      kind,
      new RecordFolder(configDir, join(storeFolder(configDir), kind), format, MIGRATIONS[kind]),
    ]),
  ) as Store;

/** Forgetting looks through whole folders, and must not stop half way at some other record that is damaged or newer. */
const readErrorsTo =
  (report: Report): Report =>
  (message, code) =>
    code === "cannot-read" && report(message, code);

/** Removes a plan with all that means nothing without it. Unsent comments are the user's own words, and stay. */
export function discardPlan(store: Store, id: string, report: Report): void {
  const { plans, work, notes, choices, reviewed } = store;
  const record = plans.at(plans.pathOf(id), report);
  for (const choice of choices.read(readErrorsTo(report)))
    if (record && isAbout(choice, record)) choices.remove(choiceKey(choice), report);
  for (const note of notes.read(readErrorsTo(report))) if (note.plan === id) notes.remove(note.session, report);
  for (const { key, owner } of reviewed.read(readErrorsTo(report))) if (owner === id) reviewed.remove(key, report);
  work.remove(id, report);
  plans.remove(id, report);
}

/** Removes all that the store has of a session. A plan that it worked on stays, without that work. */
function discardSession(store: Store, session: string, report: Report): void {
  const { trails, git, notes, sessions, reviewed, comments, plans, work } = store;
  for (const records of [trails, git, notes]) records.erase(session, report);
  for (const kind of ["read", "name", "hidden"] as const) sessions.remove(sessionKey(kind, session), report);
  for (const { key, owner } of reviewed.read(readErrorsTo(report))) if (owner === session) reviewed.remove(key, report);
  for (const { id, subject } of comments.read(readErrorsTo(report)))
    if (subject.id === session) comments.remove(id, report);
  for (const path of plans.paths(readErrorsTo(report))) {
    const plan = plans.at(path, readErrorsTo(report));
    if (!plan?.entries.some((entry) => entry.session === session)) continue;
    const others = work.at(work.pathOf(plan.id), report)?.filter((one) => one.session !== session);
    if (others) work.put(plan.id, others, report);
  }
}

/** Stores the open notes, and removes those of the stored ones that are no longer open. */
export function keepNotes(
  notes: Store["notes"],
  open: readonly HandoffNote[],
  stored: readonly HandoffNote[],
  report: Report,
): void {
  const known = new Map(stored.map((note) => [note.session, note]));
  for (const note of open) {
    if (!isDeepStrictEqual(note, known.get(note.session))) notes.stage(note.session, note);
    known.delete(note.session);
  }
  for (const session of known.keys()) notes.remove(session, report);
  notes.flush(report);
}

/** All that the user can write to the store. A write that fails throws, so that the user hears of it. */
export interface UserWrites {
  choose(choice: Choice): void;
  undoChoice(key: string): void;
  forgetSession(session: string, at: number): void;
  mark(marks: readonly SessionMark[]): void;
  unmark(key: string): void;
  setReviewed(item: Reviewable, isReviewed: boolean): void;
  saveComment(comment: ReviewComment): void;
  removeComments(ids: readonly string[]): void;
}

/** A damaged record is set aside, so it stands in no write's way. The next scan reports it. */
const failUnlessWritten: Report = (message, code) => code === "damaged-record" || fail(message);

/** `idsOf` gives the ids of all transcripts that make up a session. */
export const userWrites = (store: Store, onForget: () => void, idsOf: (session: string) => string[]): UserWrites => ({
  choose(choice) {
    store.choices.put(choiceKey(choice), choice, failUnlessWritten);
    if (choice.kind !== "forget") return;
    discardPlan(store, choice.plan, failUnlessWritten);
    for (const { id, subject } of store.comments.read(readErrorsTo(fail)))
      if (subject.id === choice.plan) store.comments.remove(id, failUnlessWritten);
    onForget();
  },
  undoChoice: (key) => store.choices.remove(key, failUnlessWritten),
  forgetSession(id, at) {
    for (const session of idsOf(id)) {
      store.forgotten.put(session, { session, at }, failUnlessWritten);
      discardSession(store, session, failUnlessWritten);
    }
    onForget();
  },
  mark(marks) {
    const { sessions } = store;
    for (const mark of marks) {
      const isRepeat = mark.kind === "installed" && sessions.at(sessions.pathOf(INSTALLED_KEY), failUnlessWritten);
      if (!isRepeat) sessions.put(markKey(mark), mark, failUnlessWritten);
    }
  },
  unmark: (key) => store.sessions.remove(key, failUnlessWritten),
  setReviewed(item, isReviewed) {
    if (isReviewed) store.reviewed.put(item.key, item, failUnlessWritten);
    else store.reviewed.remove(item.key, failUnlessWritten);
  },
  saveComment: (comment) => store.comments.put(comment.id, comment, failUnlessWritten),
  removeComments(ids) {
    for (const id of ids) store.comments.remove(id, failUnlessWritten);
  },
});
