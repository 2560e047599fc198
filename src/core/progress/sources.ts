import type { PullAction } from "../pulls/action";
import type { Remote } from "../pulls/remote";
import type { EditText } from "../session/edit";
import type { SessionLog } from "../session/session";
import type { SessionWork, WorkOf } from "../session/work";
import type { Choice } from "./choice";
import type { ReadWritten } from "./evidence/writtenText";
import type { PlanRecord } from "./record";
import type { PlanTitles } from "./revision";

/** What a plan needs of a listed session, beside its log. */
export interface PlanSession {
  /** The session's id, and those that it had before. */
  ids: readonly string[];
  activeAt: number;
  pullActions: readonly PullAction[];
}

/** Every question that deriving a plan can ask. The caller reads only what is asked for, and can note what that was. */
export interface PlanLookups {
  session(id: string): PlanSession | undefined;
  log(session: string): SessionLog | undefined;
  record(plan: string): PlanRecord | undefined;
  storedWork(plan: string): readonly SessionWork[];
  /** The user's choices that bear on a plan. */
  choices(plan: string): readonly Choice[];
  readFile(path: string): PlanFile;
  remotesOf(folder: string): readonly Remote[];
}

export interface PlanSources extends PlanLookups {
  readWritten: ReadWritten;
  /** Reads an edit's texts from its transcript, while that is there. */
  readEdit: (edit: WorkOf<"edit">) => EditText | undefined;
  titles: (text: string) => PlanTitles;
  now: number;
}

export type PlanFile =
  { kind: "read"; text: string; changedAt: number } | { kind: "missing" } | { kind: "unreadable"; cause: string };
