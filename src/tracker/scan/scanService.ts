import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { Survey } from "../../core/scan";
import type { Registration } from "../../core/session/registry";
import type { LibraryEntry } from "../../core/view/planList";
import type { Examination } from "../doctor/report";
import type { Candidate } from "./candidates";

/** What the tracker asks of the disk. A call that changes something settles after the survey that shows it. */
export interface Lookout {
  refresh(): Promise<void>;
  choose(choice: Choice): Promise<void>;
  takeBack(key: string): Promise<void>;
  /** Has the surveys include a plan, whatever its age and folder. */
  recall(plan: string | null): Promise<void>;
  candidates(repositoryPlans: readonly string[]): Promise<Candidate[]>;
  /** The plans of a survey that is not published. */
  library(): Promise<LibraryEntry[]>;
  recordOf(plan: string): Promise<PlanRecord | null>;
  /** What each config dir holds, as of the last survey. */
  examine(): Promise<Examination[]>;
  /** The session's live process, read from the registry at this moment. */
  registrationOf(session: string): Promise<Registration | null>;
  /** For each incident, given by its keys: whether this window is the one to notify of it. */
  claim(incidents: readonly string[][]): Promise<boolean[]>;
  dispose(): void;
}

export interface LookoutListener {
  onSurvey(survey: Survey): void;
  onFailure(message: string): void;
}

export type OpenLookout = (listener: LookoutListener) => Lookout;
