import type { Appended } from "../../agents/claude/appended";
import type { ConfigDirCheck } from "../../agents/claude/configDirCheck";
import type { SearchAnswer, SearchQuery } from "../../core/history/searchIndex";
import type { TrailTitle } from "../../core/history/trail";
import type { Why, WhyQuery } from "../../core/history/why";
import type { PlanRecord } from "../../core/progress/record";
import type { Scan } from "../../core/queue/scan";
import type { Receipt, ReceiptDiff, ReceiptQuery } from "../../core/receipt/receipt";
import type { Registration } from "../../core/session/registry";
import type { CommandText } from "../../core/session/work";
import type { PlanListEntry } from "../../core/view/planList";
import type { SessionView, TurnText } from "../../core/view/sessionPage";
import type { UserWrites } from "../../store/store";
import type { FileHint } from "../git/gitQueue";
import type { Candidate } from "./candidates";
import type { Shown } from "./inHand";

/** What the tracker asks of the disk. A call that changes something settles after the scan that shows it. */
export interface ScanService {
  refresh(): Promise<void>;
  write<Name extends keyof UserWrites>(name: Name, ...args: Parameters<UserWrites[Name]>): Promise<void>;
  /** Has the scans read a session first, and include a plan whatever its age and folder. */
  show(shown: Shown): Promise<void>;
  /** Files of the workspace have changed, which no transcript need tell of. */
  hint(files: readonly FileHint[]): Promise<void>;
  candidates(repositoryPlans: readonly string[]): Promise<Candidate[]>;
  /** The plans of a scan that is not published. */
  listPlans(): Promise<PlanListEntry[]>;
  /** Answers from what is indexed so far. The first call starts the index. */
  search(query: SearchQuery): Promise<SearchAnswer>;
  /** Every session that is known, of any age and folder, the newest first. */
  sessionTitles(): Promise<TrailTitle[]>;
  recordOf(plan: string): Promise<PlanRecord | null>;
  /** The receipt of any session, or of a plan of the last scan. */
  receipt(query: ReceiptQuery): Promise<Receipt>;
  /** The diff of one file of a receipt, or with no path the diffs of all. */
  diffs(query: ReceiptQuery, path: string | null): Promise<ReceiptDiff[]>;
  /** What a command printed. Null once the transcript is gone. */
  output(session: string, call: string): Promise<CommandText | null>;
  /** The turn that last wrote a line, or every turn that changed a file. */
  why(query: WhyQuery): Promise<Why>;
  /** The page of any session, around the turn `near`. Null if neither its transcript nor its trail is left. */
  sessionView(session: string, near: number): Promise<SessionView | null>;
  turnText(session: string, text: TurnText): Promise<string>;
  /** What each config dir holds, as of the last scan. */
  checkConfigDirs(): Promise<ConfigDirCheck[]>;
  /** The session's live process, read from the registry at this moment. */
  registrationOf(session: string): Promise<Registration | null>;
  /** What the session's own transcript has gained since `offset`, read at this moment. */
  appended(session: string, offset: number | null): Promise<Appended>;
  /** The pids of a process that ran at `time` and its ancestors, from the process table that the scans read anyway. */
  ancestryOf(pid: number, time: number): Promise<number[]>;
  /** For each incident, given by its keys: whether this window is the one to notify of it. */
  claim(incidents: readonly string[][]): Promise<boolean[]>;
  dispose(): void;
}

export interface ScanListener {
  onScan(scan: Scan): void;
  onFailure(message: string): void;
}

export type OpenScanService = (listener: ScanListener) => ScanService;
