import { join } from "node:path";
import type { Choice } from "../core/progress/choice";
import type { HandoffNote } from "../core/progress/notes";
import type { PlanRecord, PlanWork } from "../core/progress/record";
import type { ReviewComment } from "../core/review/comment";
import type { Reviewable } from "../core/review/reviewed";
import type { SessionMark } from "../core/sessionList/marks";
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
  work: RecordFolder<PlanWork[]>;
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
