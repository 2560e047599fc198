import { setImmediate as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { examine } from "../../agents/claude/configDirCheck";
import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { Survey } from "../../core/scan";
import type { Registration } from "../../core/session/registry";
import { type LibraryEntry, libraryOf } from "../../core/view/planList";
import { claimIncidents } from "../../store/incidents";
import { causeOf, fail } from "../../system/errors";
import { Watcher } from "../../system/watcher";
import type { Examination } from "../doctor/report";
import { type Candidate, candidatesOf } from "./candidates";
import { Surveyor } from "./scanner";
import type { Lookout, LookoutListener } from "./scanService";
import type { Scope } from "./scope";

/** Gathers the events of one write into one survey. */
const SETTLE_MS = 5;
/** After a change, a quiet moment this long is used to save what could wait. */
const SAVE_MS = 400;
/** A killed process raises no file event, so liveness has to be polled. */
const GLANCE_MS = 3000;
/** In place of events, when watchers fail. */
const POLL_MS = 1000;
const SWEEP_MS = 30_000;
/** A long read stops this often, to show what it has and to hear requests. */
const SLICE_MS = { once: 2000, watch: 300 } as const;

export interface LookoutOptions {
  scope: Scope;
  now: () => number;
  /** `once`: when asked. `watch`: also at each change. */
  mode: "once" | "watch";
}

/** Surveys on this thread. */
export class LocalLookout implements Lookout {
  private readonly surveyor: Surveyor;
  private readonly watcher: Watcher | undefined;
  private next: NodeJS.Timeout | undefined;
  private hinted = false;
  private sweptAt = Number.NEGATIVE_INFINITY;
  private isTidy = false;
  private published: { survey: Survey; failure: string | null } | undefined;
  private looking: Promise<void> = Promise.resolve();
  private disposed = false;

  constructor(
    private readonly options: LookoutOptions,
    private readonly listener: LookoutListener,
  ) {
    this.surveyor = new Surveyor(options.scope, options.now);
    if (options.mode === "watch") this.watcher = new Watcher(() => this.lookSoon());
  }

  async refresh(): Promise<void> {
    this.sweptAt = Number.NEGATIVE_INFINITY;
    this.look();
    await this.looking;
  }

  async choose(choice: Choice): Promise<void> {
    this.surveyor.choose(choice);
    this.look();
  }

  async takeBack(key: string): Promise<void> {
    this.surveyor.takeBack(key);
    this.look();
  }

  async recall(plan: string | null): Promise<void> {
    if (this.surveyor.recalled === plan) return;
    this.surveyor.recalled = plan;
    await this.refresh();
  }

  async candidates(repositoryPlans: readonly string[]): Promise<Candidate[]> {
    return candidatesOf(this.options.scope.configDirs[0], repositoryPlans);
  }

  async library(): Promise<LibraryEntry[]> {
    return libraryOf(this.surveyor.survey(true));
  }

  async recordOf(plan: string): Promise<PlanRecord | null> {
    return this.surveyor.archive.recordOf(plan, fail);
  }

  async examine(): Promise<Examination[]> {
    return this.options.scope.configDirs.map((configDir) => examine(configDir, [...this.surveyor.joined.values()]));
  }

  async registrationOf(session: string): Promise<Registration | null> {
    return this.surveyor.registrationOf(session);
  }

  async claim(incidents: readonly string[][]): Promise<boolean[]> {
    return claimIncidents(this.options.scope.configDirs[0], incidents, this.options.now());
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.next);
    this.watcher?.watchOnly(new Set());
  }

  private lookSoon(): void {
    if (this.hinted || this.disposed) return;
    this.hinted = true;
    clearTimeout(this.next);
    this.next = setTimeout(() => this.look(true), SETTLE_MS);
  }

  private look(hurried = false): void {
    clearTimeout(this.next);
    this.hinted = false;
    const isCaughtUp = this.publish(hurried);
    if (!isCaughtUp) this.looking = this.looking.then(() => this.catchUp());
    if (this.watcher && !this.disposed)
      this.next = setTimeout(() => this.look(), hurried ? SAVE_MS : this.watcher.failure ? POLL_MS : GLANCE_MS);
  }

  private async catchUp(): Promise<void> {
    do await pause();
    while (!this.disposed && !this.publish());
  }

  private announce(survey: Survey): void {
    const failure = this.watcher?.failure ?? null;
    const isOld = failure === this.published?.failure && isDeepStrictEqual(survey, this.published.survey);
    this.published = { survey, failure };
    if (isOld) return;
    const polling = failure ? [`Files cannot be watched, because ${failure}. Waypoint polls them every second.`] : [];
    this.listener.onSurvey({ ...survey, problems: [...survey.problems, ...polling] });
  }

  /** False while there is more to read. */
  private publish(hurried = false): boolean {
    const startedAt = performance.now();
    // A sweep would slow a change down, so it waits for a quiet moment, though not for ever.
    const sweep = startedAt - this.sweptAt >= (hurried ? 2 * SWEEP_MS : SWEEP_MS);
    const deadline = startedAt + SLICE_MS[this.options.mode];
    try {
      const survey = this.surveyor.survey(sweep, { mustStop: () => performance.now() > deadline, hurried });
      this.announce(survey);
      // Until a long read is over, each of its slices looks at the live sessions anyway.
      if (survey.reading === null) this.watcher?.watchOnly(this.surveyor.pathsToWatch(), sweep);
      // The second sweep, so that start-up has no part in it. The command line makes only one.
      if (sweep && !this.isTidy && (this.watcher === undefined || Number.isFinite(this.sweptAt))) {
        this.surveyor.tidyCache();
        this.isTidy = true;
      }
      if (sweep) this.sweptAt = startedAt;
      return survey.reading === null;
    } catch (error) {
      this.published = undefined;
      this.listener.onFailure(`Reading Claude Code's files failed: ${causeOf(error)}.`);
      return true;
    }
  }
}
