import { existsSync } from "node:fs";
import { isInScope, type SessionScope, Sessions } from "../../agents/claude/sessions";
import { lossesOf } from "../../agents/claude/transcript/lineCounts";
import { memoizeRecent } from "../../core/memoize";
import { parsePlan } from "../../core/plan/parse";
import type { Choice } from "../../core/progress/choice";
import { type DerivedPlan, type KnownPlan, knownPlans, type PlanSources } from "../../core/progress/plans";
import type { RecordSummary } from "../../core/progress/retention";
import { gistOf } from "../../core/progress/revision";
import { type Survey, surveyOf } from "../../core/scan";
import type { JoinedSession } from "../../core/session/joined";
import type { Registration } from "../../core/session/registry";
import { DAY } from "../../core/time";
import { causeOf, fail, ignore, type Report } from "../../system/errors";
import { stampOf } from "../../system/files";
import { readPlanFile } from "../../system/planFile";
import { Derivations, type Saving } from "./planCache";
import { Archive } from "./planStore";
import { Repositories } from "./repositories";
import type { Scope } from "./scope";
import { foldersOf } from "./scope";

const PARSES_KEPT = 32;
const GISTS_KEPT = 2000;
const LATEST_PLANS = 5;

/** Those of the live sessions' plans, and of the latest others. The next glance sees a change to any of the rest. */
function filesToWatch({ plans, sessions }: Pick<Survey, "plans" | "sessions">): string[] {
  const inHand = new Set(sessions.map(({ plan, registration }) => registration && plan));
  return plans.flatMap(({ id, path }, index) => (path && (index < LATEST_PLANS || inHand.has(id)) ? path : []));
}

interface Haste {
  /** Once it says so, the rest of a long read is left for later surveys. */
  mustStop?: () => boolean;
  /** Something has just changed, and saving what can wait would keep it from the panel. */
  hurried?: boolean;
}

/** Reads the disk and derives a survey from it. It is synchronous, because it has a thread or a process to itself. */
export class Surveyor {
  readonly archive: Archive;
  /** A plan that is surveyed whatever its age and folder. */
  recalled: string | null = null;
  /** The sessions of the last survey. */
  joined = new Map<string, JoinedSession>();
  private readonly sessions: Sessions[];
  private readonly derivations: Derivations;
  private readonly repositories: Repositories;
  private readonly parse = memoizeRecent(parsePlan, PARSES_KEPT);
  private readonly gist = memoizeRecent((text) => gistOf(this.parse(text)), GISTS_KEPT);
  private folders: string[] | null = null;
  /** At rest, a survey finds the same grounds as the one before, and derives nothing. */
  private last: { grounds: unknown[]; survey: Survey } | undefined;
  /** A quick survey does not revisit everything, so what the last sweep could not read still stands. */
  private sweepProblems: string[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly now: () => number,
  ) {
    this.sessions = scope.configDirs.map((configDir) => new Sessions(configDir, scope.build));
    this.archive = new Archive(scope, now);
    this.derivations = new Derivations(scope, this.archive);
    this.repositories = new Repositories(scope);
  }

  /** The first survey has to be a sweep, which looks everywhere. Others look only where change is likely. */
  survey(sweep: boolean, { mustStop, hurried = false }: Haste = {}): Survey {
    const problems = new Set(sweep ? [] : this.sweepProblems);
    const report: Report = (problem) => problems.add(problem);
    const scope = this.read(sweep, report, mustStop);
    if (sweep || this.last?.survey.reading !== null) this.sweepProblems = [...problems];
    const reading = this.reading();
    const sources = this.sourcesIn(scope, report);
    const notes = this.archive.store.notes.read(report).filter(({ cwd }) => scope.elsewhere || isInScope(cwd, scope));
    if (!hurried) this.derivations.flush(report);

    const grounds = [
      ...sources.records,
      ...sources.choices,
      ...notes,
      ...problems,
      ...[...this.joined.values()].map(
        ({ id, revision, registration }) => id + revision + JSON.stringify(registration),
      ),
      ...(this.last?.survey.plans.map(({ path }) => path && stampOf(path, ignore)) ?? []),
      reading,
    ];
    const { last } = this;
    if (!sweep && last?.grounds.length === grounds.length && last.grounds.every((one, index) => one === grounds[index]))
      return last.survey;

    const plans = this.derivePlans(sources, reading !== null ? "nothing" : hurried ? "record" : "all", report);
    const derived = surveyOf(plans, { ...sources, notes }, (session, error) =>
      report(`Session ${session} is left out: ${causeOf(error)}.`),
    );
    if (reading === null) this.archive.keepNotes(derived.notes, notes, report);
    const survey = {
      ...derived,
      problems: [...problems, ...lossesOf([...this.joined.values()])],
      configDirs: this.scope.configDirs.map((path) => ({ path, exists: existsSync(path) })),
      folders: this.folders,
      reading,
    };
    this.last = { grounds, survey };
    return survey;
  }

  /** Drops from the cache what is about transcripts and plans that are gone. */
  tidyCache(): void {
    for (const sessions of this.sessions) sessions.tidyCache();
    this.derivations.cache.keepOnly(this.archive.ids);
  }

  pathsToWatch(): Set<string> {
    const sessions = this.sessions.flatMap((one) => one.pathsToWatch());
    return new Set([
      ...sessions,
      ...(this.last ? filesToWatch(this.last.survey) : []),
      this.archive.store.choices.folder,
    ]);
  }

  registrationOf(session: string): Registration | null {
    const { configDir = this.scope.configDirs[0] } = this.joined.get(session) ?? {};
    return this.sessions.find((one) => one.configDir === configDir)?.registrationOf(session) ?? null;
  }

  choose(choice: Choice): void {
    this.archive.choose(choice, fail);
    if (choice.kind === "forget") this.tidyCache();
  }

  takeBack(key: string): void {
    this.archive.store.choices.remove(key, fail);
  }

  private read(sweep: boolean, report: Report, mustStop: Haste["mustStop"]): SessionScope {
    if (sweep) {
      this.folders = foldersOf(this.scope, report);
      this.archive.sweep(report);
    }
    const { recentDays, elsewhere } = this.scope;
    const scope = { folders: this.folders, elsewhere, since: recentDays === null ? 0 : this.now() - recentDays * DAY };
    const all = this.sessions.flatMap((sessions) => sessions.read(scope, sweep, report, mustStop));
    // Of a session that was copied to another config dir, the one that went on.
    this.joined = new Map(all.sort((a, b) => a.main.activeAt - b.main.activeAt).map((one) => [one.id, one]));
    return scope;
  }

  private reading(): number | null {
    const backlogs = this.sessions.map((sessions) => sessions.backlog());
    const [done, left] = backlogs.reduce(([a, b], { done, left }) => [a + done, b + left], [0, 0] as [number, number]);
    return left === 0 ? null : Math.floor((100 * done) / (done + left));
  }

  private sourcesIn(scope: SessionScope, report: Report): PlanSources {
    const isRelevant = ({ id, sessions, folders, activeAt, byHand }: RecordSummary): boolean =>
      id === this.recalled ||
      sessions.some((session) => this.joined.has(session)) ||
      (folders.some((cwd) => isInScope(cwd, scope)) && (activeAt >= scope.since || byHand));
    this.repositories.lookAgain();
    return {
      sessions: this.joined,
      records: this.archive.records(isRelevant, report),
      choices: this.archive.store.choices.read(report).filter((one) => !("cwd" in one) || isInScope(one.cwd, scope)),
      storedWork: (plan) => this.archive.workOf(plan, report),
      // A plan's file is read once, so that the plan is derived from the text that its fingerprint has.
      readFile: memoizeRecent(readPlanFile, 1),
      remotesOf: this.repositories.remotesOf,
      parse: this.parse,
      gist: this.gist,
      now: this.now(),
    };
  }

  private derivePlans(sources: PlanSources, saving: Saving, report: Report): DerivedPlan[] {
    const known = knownPlans(sources);
    this.derivations.keepOnly(known);
    // While history is still being read, only the latest plans and those of live sessions are worth the time.
    const isWanted = ({ life }: KnownPlan, index: number): boolean =>
      saving !== "nothing" ||
      index >= known.length - LATEST_PLANS ||
      life.stints.some(({ session }) => this.joined.get(session)?.registration);
    return known.filter(isWanted).flatMap((plan) => {
      try {
        return this.derivations.of(plan, sources, saving, report);
      } catch (error) {
        report(`Plan ${plan.id} is left out: ${causeOf(error)}.`);
        return [];
      }
    });
  }
}
