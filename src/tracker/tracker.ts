import type { Problem } from "../core/base/problem";
import { pullKey } from "../core/pulls/reference";
import type { PollInterval } from "../core/pulls/schedule";
import type { Scan } from "../core/queue/scan";
import { type Snapshot, snapshotOf } from "../core/queue/snapshot";
import type { ForgeHost } from "../forges/forge";
import type { TokenSource } from "../forges/tokens";
import { SharedPollCache } from "../store/sharedPollCache";
import { newOwnerOf } from "./polling/branchOwner";
import { Poller } from "./polling/poller";
import { withoutAliases } from "./polling/renames";
import { branchesOf, pollTargetsOf } from "./polling/targets";
import type { OpenScanService, ScanService } from "./scan/scanService";

interface TrackerOptions {
  openScanService: OpenScanService;
  /** Null makes no network request. */
  forges: {
    hosts: () => { hosts: ForgeHost[]; problems: string[] };
    tokens: TokenSource;
    interval: () => PollInterval;
  } | null;
  now: () => number;
}

/** Joins what the disk says with what the forges say, and publishes it as an immutable snapshot. */
export class Tracker {
  private currentScanService: ScanService;
  private poller: Poller | undefined;
  /** The ties that this window has made. A pull request has one tie, which windows must not fight over. */
  private readonly tied = new Set<string>();
  private tying: Promise<unknown> = Promise.resolve();
  private readonly listeners = new Set<(snapshot: Snapshot) => void>();
  private scan: Scan | null = null;
  private failure: string | null = null;
  private current: Snapshot = snapshotOf(null, () => undefined, []);

  constructor(readonly options: TrackerOptions) {
    this.currentScanService = this.open();
  }

  get snapshot(): Snapshot {
    return this.current;
  }

  get scanService(): ScanService {
    return this.currentScanService;
  }

  subscribe(listener: (snapshot: Snapshot) => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }

  /** Reads the disk, then polls what is due. Nothing is known until this or `refresh` has been called once. */
  catchUp(): Promise<void> {
    return this.update((poller) => poller.pollDue());
  }

  /** Reads the disk, then polls every pull request that is not merged, due or not. */
  refresh(): Promise<void> {
    return this.update((poller) => poller.pollNow());
  }

  /** Starts over with a new scan service, for when the folders or the config dir have changed. */
  async reopen(): Promise<void> {
    this.currentScanService.dispose();
    this.currentScanService = this.open();
    await this.currentScanService.refresh();
  }

  dispose(): void {
    this.listeners.clear();
    this.currentScanService.dispose();
    this.poller?.dispose();
  }

  private async update(poll: (poller: Poller) => Promise<void>): Promise<void> {
    await this.currentScanService.refresh();
    if (this.poller) await poll(this.poller);
    // What was found on a branch has not been polled yet.
    await this.tying;
    await this.poller?.pollDue();
    this.publish();
  }

  private openPoller(configDir: string): Poller | undefined {
    const { forges, now } = this.options;
    if (forges === null) return undefined;
    const onChange = (): void => {
      this.tieFoundPulls();
      this.publish();
    };
    return new Poller({
      ...forges,
      hosts: () => forges.hosts().hosts,
      cache: new SharedPollCache(configDir),
      now,
      onChange,
    });
  }

  /** Gives each branch's open pull request to the session that worked on the branch. */
  private tieFoundPulls(): void {
    if (this.scan === null) return;
    for (const { branch } of branchesOf(this.scan)) {
      const pull = this.poller?.foundOn(branch);
      const owner = pull && newOwnerOf(pull, branch, this.scan);
      if (!pull || !owner) continue;
      const tie = `${owner.session} ${owner.since} ${pullKey(pull)}`;
      if (this.tied.has(tie)) continue;
      this.tied.add(tie);
      const choice = {
        kind: "trackPull",
        url: pull.url,
        session: owner.session,
        plan: null,
        at: this.options.now(),
      } as const;
      this.tying = this.tying
        .then(() => this.currentScanService.write("choose", choice))
        .catch(() => this.tied.delete(tie));
    }
  }

  private open(): ScanService {
    return this.options.openScanService({
      onScan: (scan) => {
        const configDir = scan.configDirs[0]?.path ?? "";
        if (configDir !== this.scan?.configDirs[0]?.path) {
          this.poller?.dispose();
          this.poller = this.openPoller(configDir);
        }
        this.scan = scan;
        this.failure = null;
        this.poller?.follow(pollTargetsOf(scan));
        this.tieFoundPulls();
        this.publish();
      },
      onFailure: (message) => {
        this.failure = message;
        this.publish();
      },
    });
  }

  private publish(): void {
    const hostProblems = this.options.forges?.hosts().problems ?? [];
    const problems = hostProblems.map((message): Problem => ({ code: "invalid-host", message }));
    if (this.failure !== null) problems.unshift({ code: "unexpected", message: this.failure });
    const scan = this.scan && withoutAliases(this.scan, (pull) => this.poller?.addressOf(pull));
    this.current = snapshotOf(scan, (pull) => this.poller?.stateOf(pull), problems);
    for (const listener of this.listeners) listener(this.current);
  }
}
