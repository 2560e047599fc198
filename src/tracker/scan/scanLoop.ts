// When the scanner looks, reads on and saves.

import { setTimeout as delay, setImmediate } from "node:timers/promises";
import type { Scan } from "../../core/queue/scan";
import { causeOf } from "../../system/errors";
import { Watcher } from "../../system/watcher";
import type { Scanner } from "./scanner";
import type { ScanListener } from "./scanService";

/** Gathers the events of one write into one scan. */
const SETTLE_MS = 5;
/** A plan's work is saved this long after it changed, whether or not more changes come. */
const SAVE_MS = 1500;
/** A killed process raises no file event, so liveness has to be polled. */
const LIVE_LOOK_MS = 3000;
/** Polling takes the place of events when watchers fail. */
const POLL_MS = 1000;
const FULL_LOOK_MS = 30_000;
/** A look at the transcripts of every folder and age grows with history, and would be most of the cost at rest. */
const TRAILS_LOOK_MS = 300_000;
/** How long the live sessions may be read before what is known of them is shown. */
const LIVE_SLICE_MS = 250;
/** History is read in slices, so that a request or an append never waits for long. */
const HISTORY_SLICE_MS = 50;
const PROGRESS_MS = 1000;
/** What a window asks on hearing of a turn's end is answered before that session's trail is made again. */
const ANSWERS_FIRST_MS = 100;

export function deadlineIn(milliseconds: number): () => boolean {
  const deadline = performance.now() + milliseconds;
  return () => performance.now() > deadline;
}

export class ScanLoop {
  private readonly watcher: Watcher | undefined;
  private nextLook: NodeJS.Timeout | undefined;
  private nextSave: NodeJS.Timeout | undefined;
  private isHinted = false;
  private fullLookAt = Number.NEGATIVE_INFINITY;
  private isTrailsLookDue = deadlineIn(TRAILS_LOOK_MS);
  private isTidy = false;
  private published: Scan | undefined;
  private readingHistory: Promise<void> | null = null;
  private isMakingTrails = false;
  private isDisposed = false;

  /** `once`: it scans when it is asked to. `watch`: also at each change. */
  constructor(
    private readonly scanner: Scanner,
    mode: "once" | "watch",
    private readonly listener: ScanListener,
    private readonly makesTrails = false,
  ) {
    if (mode === "watch") this.watcher = new Watcher(() => this.scanSoon());
  }

  /** Looks everywhere, and settles once all history has been read. */
  async scanAll(): Promise<void> {
    this.fullLookAt = Number.NEGATIVE_INFINITY;
    this.scanner.trails.lookEverywhere();
    this.scanNow();
    await this.readingHistory;
    await this.askGit();
  }

  scanNow(): void {
    if (this.isDisposed) return;
    clearTimeout(this.nextLook);
    // A look everywhere would slow a change down, so it waits for a quiet moment, though not for ever.
    const isFull = performance.now() - this.fullLookAt > (this.isHinted ? 2 : 1) * FULL_LOOK_MS;
    this.isHinted = false;
    this.guarded(() => {
      if (isFull) this.lookEverywhere();
      else this.scanner.lookAtLive();
      this.scanner.readLive(deadlineIn(LIVE_SLICE_MS));
      const { reading } = this.publish();
      this.scanner.saveRecords();
      if (this.watcher && this.scanner.hasUnsaved) this.nextSave ??= setTimeout(() => this.saveNow(), SAVE_MS);
      this.watcher?.watchOnly(this.scanner.inHand.pathsToWatch(), isFull);
      if (reading !== null || isFull) this.readingHistory ??= this.readHistory();
      if (this.watcher) void this.askGit().then(() => this.makeTrails());
    });
    if (this.watcher) this.nextLook = setTimeout(() => this.scanNow(), this.watcher.failure ? POLL_MS : LIVE_LOOK_MS);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.nextLook);
    clearTimeout(this.nextSave);
    this.watcher?.watchOnly(new Set());
  }

  private lookEverywhere(): void {
    this.fullLookAt = performance.now();
    this.scanner.lookEverywhere();
    if (!this.isTrailsLookDue()) return;
    this.isTrailsLookDue = deadlineIn(TRAILS_LOOK_MS);
    this.scanner.trails.lookEverywhere();
  }

  private scanSoon(): void {
    if (this.isHinted || this.isDisposed) return;
    this.isHinted = true;
    clearTimeout(this.nextLook);
    this.nextLook = setTimeout(() => this.scanNow(), SETTLE_MS);
  }

  /** Git takes its time, so nothing waits for it: what it says is published when it comes. */
  async askGit(asking = this.scanner.askGit()): Promise<void> {
    if ((await asking) && !this.isDisposed) this.saveNow();
  }

  private saveNow(): void {
    clearTimeout(this.nextSave);
    this.nextSave = undefined;
    this.guarded(() => {
      this.publish();
      this.scanner.save();
      this.publish();
    });
  }

  private async readHistory(): Promise<void> {
    let [isDone, isProgressDue] = [false, deadlineIn(PROGRESS_MS)];
    while (!isDone) {
      await setImmediate();
      if (this.isDisposed) break;
      isDone = this.guarded(() => this.scanner.readHistory(deadlineIn(HISTORY_SLICE_MS))) ?? true;
      if (isDone || !isProgressDue()) continue;
      this.guarded(() => this.publish());
      isProgressDue = deadlineIn(PROGRESS_MS);
    }
    this.readingHistory = null;
    if (this.isDisposed) return;
    // The store is tidied once in a process, when nothing waits for it.
    if (!this.isTidy) this.guarded(() => this.scanner.tidy());
    this.isTidy = true;
    this.saveNow();
    void this.makeTrails();
  }

  /** Trails come after everything else, and give way whenever history has more to read. */
  private async makeTrails(): Promise<void> {
    if (!this.makesTrails || this.isMakingTrails) return;
    this.isMakingTrails = true;
    const { trails } = this.scanner;
    await delay(ANSWERS_FIRST_MS);
    for (let isDone = false; !isDone; ) {
      await setImmediate();
      if (this.isDisposed || this.readingHistory) break;
      isDone = this.guarded(() => !trails.isDue || trails.readOn(deadlineIn(HISTORY_SLICE_MS))) ?? true;
    }
    this.isMakingTrails = false;
  }

  private publish(): Scan {
    const failure = this.watcher?.failure;
    const message = `Files cannot be watched, because ${failure}. Waypoint polls them every second.`;
    const scan = this.scanner.current(failure ? [{ code: "cannot-watch", message }] : []);
    if (scan !== this.published) this.listener.onScan(scan);
    this.published = scan;
    return scan;
  }

  private guarded<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.published = undefined;
      this.listener.onFailure(`Reading Claude Code's files failed: ${causeOf(error)}.`);
      return undefined;
    }
  }
}
