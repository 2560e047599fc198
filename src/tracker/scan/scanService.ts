import type { Appended } from "../../agents/claude/appended";
import type { ConfigDirCheck } from "../../agents/claude/configDirCheck";
import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { ReceiptQuery } from "../../core/receipt/query";
import type { Receipt, ReceiptDiff } from "../../core/receipt/receipt";
import type { Scan } from "../../core/scan";
import type { Registration } from "../../core/session/registry";
import type { SessionMark } from "../../core/sessionList/marks";
import type { PlanListEntry } from "../../core/view/planList";
import type { Candidate } from "./candidates";

/** What the tracker asks of the disk. A call that changes something settles after the scan that shows it. */
export interface ScanService {
  refresh(): Promise<void>;
  choose(choice: Choice): Promise<void>;
  undoChoice(key: string): Promise<void>;
  mark(marks: readonly SessionMark[]): Promise<void>;
  unmark(key: string): Promise<void>;
  /** Has the scans include a plan, whatever its age and folder. */
  includePlan(plan: string | null): Promise<void>;
  candidates(repositoryPlans: readonly string[]): Promise<Candidate[]>;
  /** The plans of a scan that is not published. */
  listPlans(): Promise<PlanListEntry[]>;
  recordOf(plan: string): Promise<PlanRecord | null>;
  /** Of a session or plan of the last scan. */
  receipt(query: ReceiptQuery): Promise<Receipt>;
  /** Of one file of a receipt, or with no path of all. */
  diffs(query: ReceiptQuery, path: string | null): Promise<ReceiptDiff[]>;
  /** What a command printed. Null once the transcript is gone. */
  output(session: string, call: string): Promise<{ script: string; output: string } | null>;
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
