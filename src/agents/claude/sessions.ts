import { existsSync } from "node:fs";
import { isWithin } from "../../core/paths";
import type { Report } from "../../core/problem";
import { cwdOf, type JoinedSession } from "../../core/session/joined";
import type { Registration } from "../../core/session/registry";
import { emptySession } from "../../core/session/session";
import { Cache } from "../../store/cache";
import { fail } from "../../system/errors";
import type { LineCounts } from "./lineCounts";
import { findTranscripts, hasTranscript, sessionIds, subagentFolder, type TranscriptFile } from "./projects";
import { Registry, registryFolder } from "./registry";
import { type Tails, Transcripts } from "./transcripts";

export interface SessionScope {
  /** Null for every folder. */
  folders: readonly string[] | null;
  /** Whether the live sessions of other folders count too. */
  elsewhere: boolean;
  /** An ended session counts if its transcript changed after this. */
  since: number;
}

export interface ClaudeSession extends JoinedSession {
  /** Of each of its transcripts. */
  lineCounts: LineCounts[];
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

  constructor(
    readonly configDir: string,
    build: string | null,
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
    if (full || [...this.live.keys()].some((session) => this.hasNewTranscript(session, folders)))
      this.files = findTranscripts(this.configDir, folders, report);

    const isActive = ({ session }: TranscriptFile): boolean => this.live.has(session) || wasLive.has(session);
    // Live sessions come first, the smallest first, and then the rest from the newest.
    const all = [...this.files.values()];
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
    return [...new Set([...this.followed.keys(), ...this.live.keys()])]
      .filter((id) => this.followed.get(id)?.transcripts.caughtUp !== false)
      .map((id) => this.join(id))
      .filter((session) => session.registration || (cwdOf(session) !== "" && isInScope(cwdOf(session), scope)));
  }

  /** As of this moment. What cannot be read may be this session's file, so it must not pass for ended. */
  registrationOf(session: string): Registration | null {
    const problems: string[] = [];
    const registration = this.registry.read((problem) => problems.push(problem)).get(session);
    return registration ?? (problems[0] === undefined ? null : fail(problems[0]));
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
    const transcripts = [...this.live.keys()].flatMap((session) => this.followed.get(session)?.file.path ?? []);
    return [registryFolder(this.configDir), ...transcripts, ...transcripts.map(subagentFolder)];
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
      configDir: this.configDir,
      main,
      subagents,
      registration: this.live.get(id) ?? null,
      revision,
      lineCounts,
    };
  }
}
