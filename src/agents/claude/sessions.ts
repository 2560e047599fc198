import { existsSync } from "node:fs";
import { isWithin } from "../../core/paths";
import type { Report } from "../../core/problem";
import { cwdOf } from "../../core/session/joined";
import type { Registration } from "../../core/session/registry";
import { emptySession } from "../../core/session/session";
import { DAY, MINUTE } from "../../core/time";
import { Cache } from "../../store/cache";
import { fail, ignore } from "../../system/errors";
import {
  findTranscripts,
  hasTranscript,
  sessionIds,
  subagentFolder,
  subagentFolders,
  type TranscriptFile,
} from "./projects";
import { Registry, registryFolder } from "./registry";
import { type ClaudeSession, isSameTeammate, joinRelated } from "./related";
import { type Tails, Transcripts } from "./transcripts";

/** A record has no heartbeat, and a container that is removed leaves it behind. This allows for a long weekend. */
const LONGEST_UNVERIFIED_SILENCE = 4 * DAY;
/** A teammate that has written nothing by then has failed to start. */
const TEAMMATE_STARTS_WITHIN = MINUTE;

export interface SessionScope {
  /** Null for every folder. */
  folders: readonly string[] | null;
  /** Whether the live sessions of other folders count too. */
  elsewhere: boolean;
  /** Reads only the transcripts in this folder. */
  projectFolder?: string | undefined;
  /** An ended session counts if its transcript changed after this. */
  since: number;
}

export const isInScope = (cwd: string, { folders }: SessionScope): boolean =>
  folders === null || folders.some((folder) => isWithin(cwd, folder));

/** The sessions of one config dir: transcripts, tailed by offset, joined with the live registry. */
export class Sessions {
  private readonly registry: Registry;
  private readonly cache: Cache<Tails>;
  private files = new Map<string, TranscriptFile>();
  private followed = new Map<string, { file: TranscriptFile; transcripts: Transcripts }>();
  private live = new Map<string, Registration>();
  /** Those of the last read that have a process. */
  private running: ClaudeSession[] = [];

  constructor(
    readonly configDir: string,
    build: string | null,
    private readonly now: () => number,
  ) {
    this.registry = new Registry(configDir);
    this.cache = new Cache(configDir, build, "sessions");
  }

  /**
   * Unless `full`, it looks only at what live sessions write, unless a transcript of theirs has appeared or
   * moved. Once it must stop, it leaves out the sessions that it has not read whole, which the next call takes up.
   */
  read(scope: SessionScope, full: boolean, report: Report, mustStop = (): boolean => false): ClaudeSession[] {
    const wasLive = this.live;
    this.live = new Map(
      [...this.registry.read(report)].filter(([, { cwd }]) => scope.elsewhere || isInScope(cwd, scope)),
    );
    const folders = scope.folders && [...scope.folders, ...[...this.live.values()].map(({ cwd }) => cwd)];
    const isMissing = (session: string): boolean => this.hasNewTranscript(session, folders);
    if (full || this.awaitsTeammate() || [...this.live.keys()].some(isMissing))
      this.files = findTranscripts(this.configDir, folders, report);

    const related = new Set(this.relatedIds());
    const isActive = ({ session }: TranscriptFile): boolean =>
      this.live.has(session) || wasLive.has(session) || related.has(session);
    // Live sessions come first, the smallest first, and then the rest from the newest.
    const { projectFolder } = scope;
    const all = [...this.files.values()].filter(({ path }) => !projectFolder || isWithin(path, projectFolder));
    const active = all.filter(isActive).sort((a, b) => a.size - b.size);
    const ended = all.filter((file) => !isActive(file) && file.changedAt >= scope.since);
    const before = this.followed;
    this.followed = new Map();
    for (const file of [...active, ...ended.sort((a, b) => b.changedAt - a.changedAt)]) {
      const transcripts = before.get(file.session)?.transcripts ?? new Transcripts(file.session, this.cache);
      this.followed.set(file.session, { file, transcripts });
      const isDue = transcripts.caughtUp ? full || isActive(file) : isActive(file) || !mustStop();
      if (isDue) transcripts.read(file.path, this.live.has(file.session), mustStop, report);
    }
    const parts = [...new Set([...this.followed.keys(), ...this.live.keys()])]
      .filter((id) => this.followed.get(id)?.transcripts.caughtUp !== false)
      .map((id) => this.join(id));
    const sessions = joinRelated(parts).map((session) =>
      this.isLeftBehind(session) ? { ...session, registration: null } : session,
    );
    this.running = sessions.filter(({ registration }) => registration);
    const isRecent = ({ id }: ClaudeSession): boolean => (this.files.get(id)?.changedAt ?? 0) >= scope.since;
    return sessions.filter(
      (session) =>
        session.registration ||
        (cwdOf(session) !== "" &&
          isInScope(cwdOf(session), scope) &&
          (!this.live.has(session.id) || isRecent(session))),
    );
  }

  /** As of this moment. What cannot be read may be this session's file, so it must not pass for ended. */
  registrationOf(session: string): Registration | null {
    const problems: string[] = [];
    const registration = this.registry.read((problem) => problems.push(problem)).get(session);
    if (registration && this.isLeftBehind({ ...this.join(session), registration })) return null;
    return registration ?? (problems[0] === undefined ? null : fail(problems[0]));
  }

  /** As of the last full read. */
  transcriptOf(session: string): string | null {
    return this.files.get(session)?.path ?? null;
  }

  /** In bytes, how much of the transcripts has been read and how much has not. */
  backlog(): { done: number; left: number } {
    const backlog = { done: 0, left: 0 };
    for (const { file, transcripts } of this.followed.values()) {
      backlog.done += transcripts.bytesRead;
      if (!transcripts.caughtUp) backlog.left += Math.max(1, file.size - transcripts.bytesRead);
    }
    return backlog;
  }

  /** Drops the cached readings of transcripts that Claude Code has deleted. */
  tidyCache(): void {
    this.cache.keepOnly(sessionIds(this.configDir));
  }

  /** Where a change means that there is something new to read. It grows with the live sessions, not with history. */
  pathsToWatch(): string[] {
    const ids = [...this.live.keys(), ...this.relatedIds()];
    const transcripts = ids.flatMap((session) => this.followed.get(session)?.file.path ?? []);
    const folders = transcripts.flatMap((path) => [subagentFolder(path), ...subagentFolders(path, ignore)]);
    return [registryFolder(this.configDir), ...transcripts, ...folders];
  }

  /** The transcripts that live sessions have under other ids. */
  private relatedIds(): string[] {
    return this.running.flatMap(({ teammateIds, formerIds }) => [...teammateIds, ...formerIds]);
  }

  /** A teammate has no registry file to announce its transcript. */
  private awaitsTeammate(): boolean {
    return this.running.some(({ main, subagents }) =>
      main.teammates.some(
        (spawned) =>
          this.now() - spawned.at < TEAMMATE_STARTS_WITHIN &&
          !subagents.some(({ teammate }) => isSameTeammate(spawned, teammate)),
      ),
    );
  }

  private isLeftBehind({ registration, main, subagents }: ClaudeSession): boolean {
    if (registration === null || registration.verified) return false;
    const times = [registration.changedAt, main.activeAt, ...subagents.map(({ activeAt }) => activeAt)];
    return times.every((time) => this.now() - time > LONGEST_UNVERIFIED_SILENCE);
  }

  /** A transcript appears with the first prompt, and moves when its session enters a worktree. */
  private hasNewTranscript(session: string, folders: readonly string[] | null): boolean {
    const file = this.files.get(session);
    return file === undefined ? hasTranscript(this.configDir, folders, session) : !existsSync(file.path);
  }

  private join(id: string): ClaudeSession {
    const {
      sessions: [main = emptySession(), ...subagents] = [],
      revision = "",
      lineCounts = [],
    } = this.followed.get(id)?.transcripts ?? {};
    return {
      id,
      formerIds: [],
      teammateIds: [],
      configDir: this.configDir,
      main,
      subagents,
      registration: this.live.get(id) ?? null,
      revision,
      lineCounts,
    };
  }
}
