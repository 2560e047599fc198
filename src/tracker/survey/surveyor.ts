import { existsSync, realpathSync } from "node:fs";
import { parsePlan } from "../../core/plan/parse";
import type { Choice } from "../../core/progress/choice";
import type { PlanRecord } from "../../core/progress/record";
import { DAY } from "../../core/progress/retention";
import { type Survey, surveyOf } from "../../core/progress/survey";
import { recentPlanFiles } from "../../sources/claude/recentPlans";
import { isInScope, type SessionScope, Sessions } from "../../sources/claude/sessions";
import { type Report, tryReading } from "../../sources/failure";
import { remotesOf, worktreesOf } from "../../sources/git";
import { readPlanFile } from "../../sources/planFile";
import { Archive } from "./archive";
import { Memo } from "./memo";

/** Each is parsed for its title while the picker waits. */
const CANDIDATES = { repository: 200, claudeCode: 50 };

export interface Scope {
  configDir: string;
  /** The workspace's folders, or null for every folder. */
  folders: string[] | null;
  /** Whether the live sessions of other folders count too. */
  elsewhere: boolean;
  /** Null for every age. */
  recentDays: number | null;
  /** How long a finished plan is kept. 0 prunes none. */
  keepFinishedDays: number;
  /** Whether git may be run in the folders. */
  trusted: boolean;
}

/** A plan file that could be tracked by hand. */
export interface Candidate {
  path: string;
  title: string;
  changedAt: number;
}

/** Reads the disk and derives a survey from it. It is synchronous, because it has a thread or a process to itself. */
export class Surveyor {
  private readonly sessions: Sessions;
  readonly archive: Archive;
  private readonly parses = new Memo(parsePlan);
  private readonly remotes = new Memo((cwd) => (this.scope.trusted ? remotesOf(cwd) : []));
  private folders: string[] | null = null;
  /** A plan that is surveyed whatever its age and folder. */
  recalled: string | null = null;
  private pushedAt = 0;
  private planFiles: string[] = [];
  /** A quick survey does not revisit everything, so what the last sweep could not read still stands. */
  private sweepProblems: string[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly now: () => number,
  ) {
    this.sessions = new Sessions(scope.configDir);
    this.archive = new Archive(scope.configDir, scope.keepFinishedDays, now);
  }

  /** The first survey has to be a sweep, which looks everywhere. Others look only where change is likely. */
  survey(sweep: boolean): Survey {
    const { configDir, recentDays, elsewhere } = this.scope;
    const problems = new Set(sweep ? [] : this.sweepProblems);
    const report: Report = (problem) => problems.add(problem);
    if (sweep) this.folders = this.findFolders(report);
    const scope: SessionScope = {
      folders: this.folders,
      elsewhere,
      since: recentDays === null ? 0 : this.now() - recentDays * DAY,
    };
    const joined = this.sessions.read(scope, sweep, report);
    if (sweep) this.sweepProblems = [...problems];
    const damage = this.sessions.damage(joined.keys());
    if (damage !== null) report(damage);

    const isRelevant = ({ id, deeds, activeAt }: PlanRecord): boolean =>
      id === this.recalled ||
      deeds.some(({ session }) => joined.has(session ?? "")) ||
      (deeds.some(({ cwd }) => isInScope(cwd, scope)) &&
        (activeAt >= scope.since || deeds[0]?.moment.kind === "tracked"));
    this.parses.nextRound();
    // A push may tie a branch to another remote. Asking git at every sweep would cost more than all else at rest.
    const pushedAt = Math.max(0, ...[...joined.values()].map(({ main }) => main.pushedAt));
    if (pushedAt !== this.pushedAt) this.remotes.clear();
    this.pushedAt = pushedAt;
    const remembered = this.archive.store.notes.read(report).filter(({ cwd }) => elsewhere || isInScope(cwd, scope));
    const { records, ...derived } = surveyOf({
      notes: remembered,
      sessions: joined,
      records: this.archive.records(report).filter(isRelevant),
      choices: this.archive.store.choices
        .read(report)
        .filter((choice) => !("cwd" in choice) || isInScope(choice.cwd, scope)),
      readFile: readPlanFile,
      remotesOf: this.remotes.get,
      parse: this.parses.get,
      now: this.now(),
    });
    this.archive.keepRecords(records, report);
    this.archive.keepNotes(derived.notes, remembered, report);
    this.planFiles = derived.plans.flatMap(({ path }) => path ?? []);
    return {
      ...derived,
      problems: [...problems],
      configDir,
      configDirExists: existsSync(configDir),
      folders: this.folders,
    };
  }

  /** Drops what is remembered of parses and repositories. */
  forget(): void {
    this.parses.clear();
    this.remotes.clear();
  }

  pathsToWatch(): Set<string> {
    return new Set([...this.sessions.pathsToWatch(), ...this.planFiles, this.archive.store.choices.folder]);
  }

  choose(choice: Choice): void {
    this.archive.choose(choice, fail);
  }

  takeBack(key: string): void {
    this.archive.store.choices.remove(key, fail);
  }

  /** The repository's plans and then Claude Code's, each the newest first. */
  candidates(repositoryPlans: readonly string[]): Candidate[] {
    const recent = recentPlanFiles(this.scope.configDir, fail).slice(0, CANDIDATES.claudeCode);
    const inRepository = new Set(repositoryPlans);
    const elsewhere = recent.filter((path) => !inRepository.has(path));
    return [...readNewestFirst([...inRepository]).slice(0, CANDIDATES.repository), ...readNewestFirst(elsewhere)].map(
      ({ path, text, changedAt }) => ({ path, title: this.parses.get(text).title, changedAt }),
    );
  }

  /** Claude Code records real paths, while a workspace may be open through a link. */
  private findFolders(report: Report): string[] | null {
    const { folders, trusted } = this.scope;
    if (folders === null) return null;
    const roots = folders.flatMap((folder) => [folder, ...(trusted ? worktreesOf(folder) : [])]);
    return [
      ...new Set(
        roots.flatMap((root) => [root, tryReading(root, report, (path) => realpathSync.native(path)) ?? root]),
      ),
    ];
  }
}

function readNewestFirst(paths: readonly string[]): { path: string; text: string; changedAt: number }[] {
  return paths
    .map((path) => ({ path, ...readPlanFile(path) }))
    .filter((file) => file.kind === "read")
    .sort((a, b) => b.changedAt - a.changedAt);
}

/** What the user asked for has to fail aloud. */
function fail(problem: string): never {
  throw new Error(problem);
}
