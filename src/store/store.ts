import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Report } from "../core/base/problem";
import type { Choice } from "../core/progress/choice";
import { choiceKey } from "../core/progress/choice";
import type { HandoffNote } from "../core/progress/notes";
import type { PlanRecord } from "../core/progress/record";
import { isAbout } from "../core/progress/retention";
import type { ReviewComment } from "../core/receipt/review/comment";
import type { Reviewable } from "../core/receipt/review/reviewed";
import type { SessionWork } from "../core/session/work";
import type { SessionMark } from "../core/view/sessions/marks";
import {
  CHOICE_FORMAT,
  COMMENT_FORMAT,
  NOTE_FORMAT,
  PLAN_FORMAT,
  REVIEWED_FORMAT,
  SESSION_MARK_FORMAT,
  WORK_FORMAT,
  WORKTREE_FORMAT,
  type Worktree,
} from "./formats";
import { storeFolder } from "./location";
import { RecordFolder } from "./recordFolder";

/** Waypoint's own files, shared by every window and the command line. */
export interface Store {
  plans: RecordFolder<PlanRecord>;
  /** Apart from the plans, since it is large and seldom needed. */
  work: RecordFolder<SessionWork[]>;
  notes: RecordFolder<HandoffNote>;
  choices: RecordFolder<Choice>;
  reviewed: RecordFolder<Reviewable>;
  comments: RecordFolder<ReviewComment>;
  sessions: RecordFolder<SessionMark>;
  worktrees: RecordFolder<Worktree>;
}

export const openStore = (configDir: string): Store => ({
  plans: new RecordFolder(configDir, join(storeFolder(configDir), "plans"), PLAN_FORMAT),
  work: new RecordFolder(configDir, join(storeFolder(configDir), "work"), WORK_FORMAT),
  notes: new RecordFolder(configDir, join(storeFolder(configDir), "notes"), NOTE_FORMAT),
  choices: new RecordFolder(configDir, join(storeFolder(configDir), "choices"), CHOICE_FORMAT),
  reviewed: new RecordFolder(configDir, join(storeFolder(configDir), "reviewed"), REVIEWED_FORMAT),
  comments: new RecordFolder(configDir, join(storeFolder(configDir), "comments"), COMMENT_FORMAT),
  sessions: new RecordFolder(configDir, join(storeFolder(configDir), "sessions"), SESSION_MARK_FORMAT),
  worktrees: new RecordFolder(configDir, join(storeFolder(configDir), "worktrees"), WORKTREE_FORMAT),
});

/** Removes a plan with all that means nothing without it. */
export function discardPlan(store: Store, id: string, report: Report): void {
  const { plans, work, notes, choices, reviewed, comments } = store;
  const record = plans.at(plans.pathOf(id), report);
  for (const choice of choices.read(report))
    if (record && isAbout(choice, record)) choices.remove(choiceKey(choice), report);
  for (const note of notes.read(report)) if (note.plan === id) notes.remove(note.session, report);
  for (const { key, owner } of reviewed.read(report)) if (owner === id) reviewed.remove(key, report);
  for (const comment of comments.read(report)) if (comment.subject.id === id) comments.remove(comment.id, report);
  work.remove(id, report);
  plans.remove(id, report);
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
