import { existsSync } from "node:fs";
import { lossesOf } from "../../agents/claude/lineCounts";
import { withoutAgentWorktree } from "../../agents/claude/projects";
import type { ClaudeSession } from "../../agents/claude/related";
import { isInScope, type SessionScope, Sessions } from "../../agents/claude/sessions";
import { memoizeRecent } from "../../core/memoize";
import type { Problem, Report } from "../../core/problem";
import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import type { RecordSummary } from "../../core/progress/retention";
import type { PlanSources } from "../../core/progress/sources";
import { type Scan, scanOf } from "../../core/scan";
import type { Registration } from "../../core/session/registry";
import { withMarks } from "../../core/sessionList/marks";
import { DAY } from "../../core/time";
import { causeOf, fail } from "../../system/errors";
import { readPlanFile } from "../../system/planFile";
import { type Changes, FollowedPlans, LATEST_PLANS } from "./followedPlans";
import { PlanCache } from "./planCache";
import { PlanStore } from "./planStore";
import { Repositories } from "./repositories";
import { foldersOf, type Scope } from "./scope";
import { SessionChanges } from "./sessionChanges";
import { SessionMarks } from "./sessionMarks";

const isSame = (list: readonly unknown[], other: readonly unknown[]): boolean =>
  list.length === other.length && list.every((one, index) => one === other[index]);

/** Those of the live sessions' plans, and of the latest others. The next live scan sees a change to any of the rest. */
function filesToWatch({ plans, sessions }: Pick<Scan, "plans" | "sessions">): string[] {
  const inHand = new Set(sessions.map(({ plan, registration }) => registration && plan));
  return plans.filter(({ id }, index) => index < LATEST_PLANS || inHand.has(id)).flatMap(({ path }) => path ?? []);
}

interface ScanOptions {
  /** Once it says so, the rest of a long read is left for later scans. */
  mustStop?: () => boolean;
  /** Something has just changed, and saving what can wait would keep it from the panel. */
  deferSaving?: boolean;
}

/** Reads the disk and derives a scan from it. It is synchronous, because it has a thread or a process to itself. */
export class Scanner {
  readonly planStore: PlanStore;
  readonly plans: FollowedPlans;
  readonly marks: SessionMarks;
  /** A plan that is scanned whatever its age and folder. */
  includedPlan: string | null = null;
  /** The sessions of the last scan. */
  joined = new Map<string, ClaudeSession>();
  private readonly sessions: Sessions[];
  private readonly planCache: PlanCache;
  private readonly repositories: Repositories;
  private readonly sessionChanges = new SessionChanges();
  private folders: string[] | null = null;
  /** A live scan that finds the same inputs as the one before derives nothing, and gives the very same object. */
  private last: { choices: Choice[]; others: unknown[]; scan: Scan } | undefined;
  /** A live scan does not revisit everything, so what the last full scan could not read still stands. */
  private fullScanProblems = new Map<string, Problem>();

  constructor(
    private readonly scope: Scope,
    private readonly now: () => number,
  ) {
    this.sessions = scope.configDirs.map((configDir) => new Sessions(configDir, scope.build, now));
    this.planStore = new PlanStore(scope, now);
    this.planCache = new PlanCache(scope, this.planStore);
    this.plans = new FollowedPlans(this.planCache, this.planStore);
    this.marks = new SessionMarks(this.planStore.store.sessions);
    this.repositories = new Repositories(scope);
  }

  /** The first scan has to be a full scan, which looks everywhere. Others look only where change is likely. */
  scan(full: boolean, { mustStop, deferSaving = false }: ScanOptions = {}): Scan {
    const problems = new Map(full ? [] : this.fullScanProblems);
    const report: Report = (message, code) => problems.set(message, { code, message });
    const scope = this.read(full, report, mustStop);
    if (full || (this.last && this.last.scan.reading !== null)) this.fullScanProblems = new Map(problems);
    const reading = this.reading();
    const choices = this.planStore.store.choices
      .read(report)
      .filter((one) => !("cwd" in one) || isInScope(one.cwd, scope));
    const notes = this.planStore.store.notes.read(report).filter(({ cwd }) => scope.elsewhere || isInScope(cwd, scope));
    const marks = this.marks.read(full, report);
    if (!deferSaving) this.planCache.flush(report);

    const { last } = this;
    const everything = full || reading !== null || last?.scan.reading !== null || !isSame(choices, last.choices);
    const changes = this.changes(everything, deferSaving);
    const others = [marks, ...notes, ...problems.keys()];
    if (last && !everything && changes.sessions.size + changes.files.size === 0 && isSame(others, last.others))
      return last.scan;

    // Should this scan fail, the next must not take these changes for seen.
    this.last = undefined;
    const sources = this.sourcesWith(choices, () => this.recordsIn(scope, everything, report), report);
    const plans = this.plans.update(
      changes,
      sources,
      reading !== null ? "nothing" : deferSaving ? "record" : "all",
      report,
    );
    const derived = scanOf(plans, { ...sources, notes }, (session, error) =>
      report(`Session ${session} is left out: ${causeOf(error)}.`, "unexpected"),
    );
    if (reading === null) this.planStore.keepNotes(derived.notes, notes, report);
    const scan = {
      ...derived,
      sessions: withMarks(derived.sessions, marks, this.now()),
      problems: [...problems.values(), ...lossesOf([...this.joined.values()].flatMap(({ lineCounts }) => lineCounts))],
      configDirs: this.scope.configDirs.map((path) => ({ path, exists: existsSync(path) })),
      folders: this.folders,
      reading,
    };
    this.last = { choices, others, scan };
    return scan;
  }

  /** Drops from the cache what is about transcripts and plans that are gone, and tidies the store. */
  tidyCache({ afterForget = false } = {}): void {
    this.planStore.tidy();
    this.marks.tidy(this.now());
    for (const sessions of this.sessions) sessions.tidyCache();
    this.planCache.tidy({ afterForget });
  }

  pathsToWatch(): Set<string> {
    const sessions = this.sessions.flatMap((one) => one.pathsToWatch());
    return new Set([
      ...sessions,
      ...(this.last ? filesToWatch(this.last.scan) : []),
      this.planStore.store.choices.folder,
      ...this.marks.pathsToWatch,
    ]);
  }

  registrationOf(session: string): Registration | null {
    const { configDir = this.scope.configDirs[0] } = this.joined.get(session) ?? {};
    return this.sessions.find((one) => one.configDir === configDir)?.registrationOf(session) ?? null;
  }

  transcriptOf(session: string, configDir: string): string | null {
    return this.sessions.find((one) => one.configDir === configDir)?.transcriptOf(session) ?? null;
  }

  choose(choice: Choice): void {
    this.planStore.choose(choice, fail);
    if (choice.kind === "forget") this.tidyCache({ afterForget: true });
  }

  undoChoice(key: string): void {
    this.planStore.store.choices.remove(key, fail);
  }

  private read(full: boolean, report: Report, mustStop: ScanOptions["mustStop"]): SessionScope {
    if (full) {
      this.folders = foldersOf(this.scope, this.planStore.store, report);
      this.planStore.refreshIndex(report);
    }
    const { recentDays, elsewhere, projectFolder } = this.scope;
    const scope = {
      folders: this.folders,
      elsewhere,
      projectFolder,
      since: recentDays === null ? 0 : this.now() - recentDays * DAY,
    };
    const all = this.sessions.flatMap((sessions) => sessions.read(scope, full, report, mustStop));
    // Of a session that was copied to another config dir, the one that went on.
    this.joined = new Map(all.sort((a, b) => a.main.activeAt - b.main.activeAt).map((one) => [one.id, one]));
    return scope;
  }

  private reading(): number | null {
    const backlogs = this.sessions.map((sessions) => sessions.backlog());
    const [done, left] = backlogs.reduce(([a, b], { done, left }) => [a + done, b + left], [0, 0] as [number, number]);
    return left === 0 ? null : Math.floor((100 * done) / (done + left));
  }

  /** After a file event, only the watched files can be its cause. */
  private changes(everything: boolean, afterFileEvent: boolean): Changes {
    const { sessions, history, edits } = this.sessionChanges.next(this.joined);
    const watched = afterFileEvent && this.last ? new Set(filesToWatch(this.last.scan)) : null;
    const files = everything ? new Set<string>() : this.plans.withChangedFile(watched);
    return { everything, history: everything || history, edits, sessions, files };
  }

  private recordsIn(scope: SessionScope, everything: boolean, report: Report): PlanRecord[] {
    const isRelevant = ({ id, sessions, folders, activeAt, byHand }: RecordSummary): boolean =>
      id === this.includedPlan ||
      sessions.some((session) => this.joined.has(session)) ||
      ((activeAt >= scope.since || byHand) && folders.some((cwd) => isInScope(cwd, scope)));
    return this.planStore.records(isRelevant, report, { recheck: everything });
  }

  private sourcesWith(choices: readonly Choice[], records: () => PlanRecord[], report: Report): PlanSources {
    this.repositories.lookAgain();
    return {
      sessions: this.joined,
      records,
      choices,
      storedWork: (plan) => this.planStore.workOf(plan, report),
      // A plan's file is read once, so that the plan is derived from the text that its fingerprint has.
      readFile: memoizeRecent(readPlanFile, 1),
      repositories: { remotesOf: this.repositories.remotesOf, withoutAgentWorktree },
      parse: this.planCache.parse,
      titles: this.planCache.titlesOf,
      now: this.now(),
    };
  }
}
