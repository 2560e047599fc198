import { setImmediate as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Appended, readAppended } from "../../agents/claude/appended";
import { type ConfigDirCheck, checkConfigDir, withConfigDirMistakes } from "../../agents/claude/configDirCheck";
import type { Problem } from "../../core/problem";
import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { ReceiptQuery } from "../../core/receipt/query";
import type { Receipt, ReceiptDiff } from "../../core/receipt/receipt";
import type { Scan } from "../../core/scan";
import type { Registration } from "../../core/session/registry";
import type { SessionMark } from "../../core/sessionList/marks";
import { type PlanListEntry, planListOf } from "../../core/view/planList";
import { claimIncidents } from "../../store/incidents";
import { causeOf, fail } from "../../system/errors";
import { processTable } from "../../system/processes";
import { Watcher } from "../../system/watcher";
import { Receipts } from "../receipts/receipts";
import { type Candidate, candidatesOf } from "./candidates";
import { Scanner } from "./scanner";
import type { ScanListener, ScanService } from "./scanService";
import type { Scope } from "./scope";

/** Gathers the events of one write into one scan. */
const SETTLE_MS = 5;
/** After a change, a quiet moment this long is used to save what could wait. */
const SAVE_MS = 400;
/** A killed process raises no file event, so liveness has to be polled. */
const LIVE_SCAN_MS = 3000;
/** In place of events, when watchers fail. */
const POLL_MS = 1000;
const FULL_SCAN_MS = 30_000;
/** A long read stops this often, to show what it has and to hear requests. */
const SLICE_MS = { once: 2000, watch: 300 } as const;

export interface ScanServiceOptions {
  scope: Scope;
  now: () => number;
  /** `once`: when asked. `watch`: also at each change. */
  mode: "once" | "watch";
}

/** Scans on this thread. */
export class LocalScanService implements ScanService {
  private readonly scanner: Scanner;
  private readonly receipts: Receipts;
  private readonly watcher: Watcher | undefined;
  private next: NodeJS.Timeout | undefined;
  private hinted = false;
  private fullScanAt = Number.NEGATIVE_INFINITY;
  private isTidy = false;
  private published: { scan: Scan; problems: Problem[] } | undefined;
  private scanning: Promise<void> = Promise.resolve();
  private disposed = false;

  constructor(
    private readonly options: ScanServiceOptions,
    private readonly listener: ScanListener,
  ) {
    this.scanner = new Scanner(options.scope, options.now);
    this.receipts = new Receipts(this.scanner, options.scope.configDirs);
    if (options.mode === "watch") this.watcher = new Watcher(() => this.scanSoon());
  }

  async refresh(): Promise<void> {
    this.fullScanAt = Number.NEGATIVE_INFINITY;
    this.scanNow();
    await this.scanning;
    // A scan believes each new pid until the system has said whose it is.
    if (processTable.pending === null) return;
    await processTable.pending;
    if (!this.disposed) this.scanNow();
  }

  async choose(choice: Choice): Promise<void> {
    this.scanner.choose(choice);
    this.scanNow();
  }

  async undoChoice(key: string): Promise<void> {
    this.scanner.undoChoice(key);
    this.scanNow();
  }

  async mark(marks: readonly SessionMark[]): Promise<void> {
    this.scanner.marks.put(marks);
    this.scanNow();
  }

  async unmark(key: string): Promise<void> {
    this.scanner.marks.remove(key);
    this.scanNow();
  }

  async includePlan(plan: string | null): Promise<void> {
    if (this.scanner.includedPlan === plan) return;
    this.scanner.includedPlan = plan;
    await this.refresh();
  }

  async candidates(repositoryPlans: readonly string[]): Promise<Candidate[]> {
    return candidatesOf(this.options.scope.configDirs[0], repositoryPlans);
  }

  async listPlans(): Promise<PlanListEntry[]> {
    return planListOf(this.scanner.scan(true));
  }

  async recordOf(plan: string): Promise<PlanRecord | null> {
    return this.scanner.planStore.recordOf(plan, fail);
  }

  async receipt(query: ReceiptQuery): Promise<Receipt> {
    return this.receipts.receipt(query, this.lastScan());
  }

  async diffs(query: ReceiptQuery, path: string | null): Promise<ReceiptDiff[]> {
    return this.receipts.diffs(query, path, this.lastScan());
  }

  async output(session: string, call: string): ReturnType<ScanService["output"]> {
    return this.receipts.output(session, call);
  }

  async checkConfigDirs(): Promise<ConfigDirCheck[]> {
    return this.options.scope.configDirs.map((configDir) =>
      checkConfigDir(configDir, [...this.scanner.joined.values()]),
    );
  }

  appended(session: string, offset: number | null): Promise<Appended> {
    const joined = this.scanner.joined.get(session);
    return readAppended(joined ? this.scanner.transcriptOf(session, joined.configDir) : null, offset);
  }

  async registrationOf(session: string): Promise<Registration | null> {
    return this.scanner.registrationOf(session);
  }

  async ancestryOf(pid: number, time: number): Promise<number[]> {
    return (await processTable.ancestryOf(pid, time)).map((one) => one.pid);
  }

  async claim(incidents: readonly string[][]): Promise<boolean[]> {
    return claimIncidents(this.options.scope.configDirs[0], incidents, this.options.now());
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.next);
    this.watcher?.watchOnly(new Set());
  }

  private lastScan(): Scan {
    return this.published?.scan ?? this.scanner.scan(true);
  }

  private scanSoon(): void {
    if (this.hinted || this.disposed) return;
    this.hinted = true;
    clearTimeout(this.next);
    this.next = setTimeout(() => this.scanNow(true), SETTLE_MS);
  }

  private scanNow(deferSaving = false): void {
    clearTimeout(this.next);
    this.hinted = false;
    const isCaughtUp = this.publish(deferSaving);
    if (!isCaughtUp) this.scanning = this.scanning.then(() => this.catchUp());
    if (this.watcher && !this.disposed)
      this.next = setTimeout(
        () => this.scanNow(),
        deferSaving ? SAVE_MS : this.watcher.failure ? POLL_MS : LIVE_SCAN_MS,
      );
  }

  private async catchUp(): Promise<void> {
    do await pause();
    while (!this.disposed && !this.publish());
  }

  private announce(scan: Scan): void {
    const failure = this.watcher?.failure ?? null;
    const message = `Files cannot be watched, because ${failure}. Waypoint polls them every second.`;
    const found: Problem[] = failure ? [...scan.problems, { code: "cannot-watch", message }] : scan.problems;
    const problems = withConfigDirMistakes(found, this.options.scope.configDirs);
    const isOld = scan === this.published?.scan && isDeepStrictEqual(problems, this.published.problems);
    this.published = { scan, problems };
    if (!isOld) this.listener.onScan(problems === scan.problems ? scan : { ...scan, problems });
  }

  /** False while there is more to read. */
  private publish(deferSaving = false): boolean {
    const startedAt = performance.now();
    // A full scan would slow a change down, so it waits for a quiet moment, though not for ever.
    const full = startedAt - this.fullScanAt >= (deferSaving ? 2 * FULL_SCAN_MS : FULL_SCAN_MS);
    const deadline = startedAt + SLICE_MS[this.options.mode];
    try {
      const scan = this.scanner.scan(full, { mustStop: () => performance.now() > deadline, deferSaving });
      this.announce(scan);
      // Until a long read is over, each of its slices looks at the live sessions anyway.
      if (scan.reading === null) this.watcher?.watchOnly(this.scanner.pathsToWatch(), full);
      // Once in a process, and not before the first view. The command line makes only one full scan.
      if (full && !this.isTidy && (this.watcher === undefined || Number.isFinite(this.fullScanAt))) {
        this.scanner.tidyCache();
        this.isTidy = true;
      }
      if (full) this.fullScanAt = startedAt;
      return scan.reading === null;
    } catch (error) {
      this.published = undefined;
      this.listener.onFailure(`Reading Claude Code's files failed: ${causeOf(error)}.`);
      return true;
    }
  }
}
