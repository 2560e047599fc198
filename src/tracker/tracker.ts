import type { Survey } from "../core/progress/survey";
import type { ForgeHost } from "../core/pulls/hosts";
import { pullsToFollow, type Snapshot, snapshotOf } from "../core/view/snapshot";
import type { TokenSource } from "../sources/forges/tokens";
import { Poller } from "./polling/poller";
import type { Lookout, OpenLookout } from "./survey/lookout";

export interface TrackerOptions {
  openLookout: OpenLookout;
  /** Null makes no network request. */
  forges: { hosts: () => { hosts: ForgeHost[]; problems: string[] }; token: TokenSource } | null;
  now: () => number;
}

/** Joins what the disk says with what the forges say, and publishes it as an immutable snapshot. */
export class Tracker {
  private currentLookout: Lookout;
  private readonly poller: Poller | undefined;
  private readonly listeners = new Set<(snapshot: Snapshot) => void>();
  private survey: Survey | null = null;
  private failure: string | null = null;
  private current: Snapshot = snapshotOf(null, () => undefined, []);

  constructor(private readonly options: TrackerOptions) {
    const { forges, now } = options;
    if (forges)
      this.poller = new Poller({
        hosts: () => forges.hosts().hosts,
        token: forges.token,
        now,
        onChange: () => this.publish(),
      });
    this.currentLookout = this.open();
  }

  get snapshot(): Snapshot {
    return this.current;
  }

  get lookout(): Lookout {
    return this.currentLookout;
  }

  subscribe(listener: (snapshot: Snapshot) => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }

  /** Reads the disk, then polls every open pull request. Nothing is known until this has been called once. */
  async refresh(): Promise<void> {
    await this.currentLookout.refresh();
    await this.poller?.pollNow();
    this.publish();
  }

  /** Starts over with a new lookout, for when the folders or the config dir have changed. */
  async reopen(): Promise<void> {
    this.currentLookout.dispose();
    this.currentLookout = this.open();
    await this.currentLookout.refresh();
  }

  dispose(): void {
    this.listeners.clear();
    this.currentLookout.dispose();
    this.poller?.dispose();
  }

  private open(): Lookout {
    return this.options.openLookout({
      onSurvey: (survey) => {
        this.survey = survey;
        this.failure = null;
        this.poller?.follow(pullsToFollow(survey));
        this.publish();
      },
      onFailure: (message) => {
        this.failure = message;
        this.publish();
      },
    });
  }

  private publish(): void {
    const problems = [
      ...(this.failure === null ? [] : [this.failure]),
      ...(this.options.forges?.hosts().problems ?? []),
    ];
    this.current = snapshotOf(this.survey, (pull) => this.poller?.stateOf(pull), problems);
    for (const listener of this.listeners) listener(this.current);
  }
}
