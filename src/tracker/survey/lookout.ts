import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { Survey } from "../../core/progress/survey";
import type { Registration } from "../../core/session/registry";
import { type LibraryEntry, libraryOf } from "../../core/view/library";
import { Registry } from "../../sources/claude/registry";
import { causeOf } from "../../sources/failure";
import { claimIncidents } from "../../sources/store/claims";
import { Watcher } from "../../sources/watcher";
import { type Candidate, type Scope, Surveyor } from "./surveyor";

/** Gathers the events of one write into one survey. */
const SETTLE_MS = 10;
/** A killed process raises no file event, so liveness has to be polled. */
const GLANCE_MS = 3000;
const GLANCES_PER_SWEEP = 10;

/** What the tracker asks of the disk. Each call settles after the survey that shows its effect. */
export interface Lookout {
  refresh(): Promise<void>;
  choose(choice: Choice): Promise<void>;
  takeBack(key: string): Promise<void>;
  candidates(repositoryPlans: readonly string[]): Promise<Candidate[]>;
  /** The plans of a survey that is not published. */
  library(): Promise<LibraryEntry[]>;
  recordOf(plan: string): Promise<PlanRecord | null>;
  /** Has the surveys include a plan, whatever its age and folder. */
  recall(plan: string | null): Promise<void>;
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

/** Surveys on this thread: when asked and, if `watch` is set, whenever the disk may have changed. */
export class LocalLookout implements Lookout {
  private readonly surveyor: Surveyor;
  private readonly configDir: string;
  private readonly now: () => number;
  private readonly watcher: Watcher | undefined;
  private readonly ticker: NodeJS.Timeout | undefined;
  private settling: NodeJS.Timeout | undefined;
  private glances = 0;
  private published = "";

  constructor(
    { scope, now, watch }: { scope: Scope; now: () => number; watch: boolean },
    private readonly listener: LookoutListener,
  ) {
    this.surveyor = new Surveyor(scope, now);
    this.configDir = scope.configDir;
    this.now = now;
    if (!watch) return;
    this.watcher = new Watcher(() => {
      this.settling ??= setTimeout(() => this.look(false), SETTLE_MS);
    });
    this.ticker = setInterval(() => this.look(++this.glances % GLANCES_PER_SWEEP === 0), GLANCE_MS);
  }

  async refresh(): Promise<void> {
    this.surveyor.forget();
    this.look(true);
  }

  async choose(choice: Choice): Promise<void> {
    this.surveyor.choose(choice);
    this.look(false);
  }

  async takeBack(key: string): Promise<void> {
    this.surveyor.takeBack(key);
    this.look(false);
  }

  async candidates(repositoryPlans: readonly string[]): Promise<Candidate[]> {
    return this.surveyor.candidates(repositoryPlans);
  }

  async recordOf(plan: string): Promise<PlanRecord | null> {
    return this.surveyor.archive.recordOf(plan);
  }

  async recall(plan: string | null): Promise<void> {
    if (this.surveyor.recalled === plan) return;
    this.surveyor.recalled = plan;
    this.look(false);
  }

  async library(): Promise<LibraryEntry[]> {
    return libraryOf(this.surveyor.survey(true));
  }

  async registrationOf(session: string): Promise<Registration | null> {
    const problems: string[] = [];
    const registration = new Registry(this.configDir).read((problem) => problems.push(problem)).get(session);
    // What could not be read may be this session's file, so it must not pass for ended.
    if (registration === undefined && problems.length > 0) throw new Error(problems[0]);
    return registration ?? null;
  }

  async claim(incidents: readonly string[][]): Promise<boolean[]> {
    return claimIncidents(this.configDir, incidents, this.now());
  }

  dispose(): void {
    clearInterval(this.ticker);
    clearTimeout(this.settling);
    this.watcher?.watchOnly(new Set());
  }

  private look(sweep: boolean): void {
    clearTimeout(this.settling);
    this.settling = undefined;
    try {
      const survey = this.surveyor.survey(sweep || this.published === "");
      this.watcher?.watchOnly(this.surveyor.pathsToWatch());
      const json = JSON.stringify(survey);
      if (json === this.published) return;
      this.published = json;
      this.listener.onSurvey(survey);
    } catch (error) {
      this.published = "";
      this.listener.onFailure(`Reading Claude Code's files failed: ${causeOf(error)}.`);
    }
  }
}
