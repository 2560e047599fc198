import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { isWithin } from "../../core/paths";
import type { Registration } from "../../core/session/registry";
import { emptySession } from "../../core/session/session";
import { cwdOf, type JoinedSession } from "../../core/session/summary";
import { plural } from "../../core/text";
import { type Report, tryReading } from "../failure";
import { findTranscripts, subagentFolder, subagentTranscripts, type TranscriptFile } from "./projects";
import { Registry, registryFolder } from "./registry";
import { emptyTail, readTail, type Tail } from "./tail";

export interface SessionScope {
  /** Null for every folder. */
  folders: readonly string[] | null;
  /** Whether the live sessions of other folders count too. */
  elsewhere: boolean;
  /** An ended session counts if its transcript changed after this. */
  since: number;
}

export const isInScope = (cwd: string, { folders }: SessionScope): boolean =>
  folders === null || folders.some((folder) => isWithin(cwd, folder));

interface Followed {
  transcript: string;
  /** By file name, which a move keeps, with the file's size and time at the last read. The session's own comes first. */
  tails: Map<string, { tail: Tail; version: string }>;
}

/** The sessions of one config dir: transcripts, tailed by offset, joined with the live registry. */
export class Sessions {
  private readonly registry: Registry;
  private files = new Map<string, TranscriptFile>();
  private followed = new Map<string, Followed>();
  private live = new Map<string, Registration>();

  constructor(private readonly configDir: string) {
    this.registry = new Registry(configDir);
  }

  /** Without `sweep` it looks only at what live sessions write, unless one of them has come, gone or moved. */
  read(scope: SessionScope, sweep: boolean, report: Report): Map<string, JoinedSession> {
    const wasLive = this.live;
    this.live = new Map(
      [...this.registry.read(report)].filter(([, { cwd }]) => scope.elsewhere || isInScope(cwd, scope)),
    );
    const thorough = sweep || [...this.live.values()].some((process) => this.isMissing(process));
    const folders = scope.folders && [...scope.folders, ...[...this.live.values()].map(({ cwd }) => cwd)];
    if (thorough) this.files = findTranscripts(this.configDir, folders, report);

    const followed = new Map<string, Followed>();
    for (const { session, path, changedAt } of this.files.values()) {
      const before = this.followed.get(session);
      const active = this.live.has(session) || wasLive.has(session);
      if (!active && changedAt < scope.since) continue;
      followed.set(session, before && !active && !sweep ? before : this.follow(path, before, report));
    }
    this.followed = followed;
    const joined = [...new Set([...followed.keys(), ...this.live.keys()])].map((id) => this.join(id));
    const inScope = joined.filter(
      (session) => session.registration || (cwdOf(session) !== "" && isInScope(cwdOf(session), scope)),
    );
    return new Map(inScope.map((session) => [session.id, session]));
  }

  /** A sentence that counts the lines which these sessions' transcripts lost, if they lost any. */
  damage(sessions: Iterable<string>): string | null {
    const damaged = [...sessions].flatMap((id) => this.tailsOf(id)).filter(({ damagedLines }) => damagedLines > 0);
    const lines = damaged.reduce((sum, { damagedLines }) => sum + damagedLines, 0);
    return lines === 0 ? null : `Skipped ${plural(lines, "damaged line")} in ${plural(damaged.length, "transcript")}.`;
  }

  /** Where a change means that there is something new to read. It grows with the live sessions, not with history. */
  pathsToWatch(): string[] {
    const transcripts = [...this.live.keys()].flatMap((session) => this.followed.get(session)?.transcript ?? []);
    return [registryFolder(this.configDir), ...transcripts, ...transcripts.map(subagentFolder)];
  }

  /** A transcript appears with the first prompt, and moves when its session enters a worktree. */
  private isMissing({ session }: Registration): boolean {
    const file = this.files.get(session);
    return file === undefined || !existsSync(file.path);
  }

  private follow(transcript: string, before: Followed | undefined, report: Report): Followed {
    const tails: Followed["tails"] = new Map();
    for (const file of [transcript, ...subagentTranscripts(transcript, report)]) {
      const known = before?.tails.get(basename(file));
      const read = tryReading(file, report, (path) => {
        const { size, mtimeMs } = statSync(path);
        const version = `${size} ${mtimeMs}`;
        return known?.version === version ? known : { tail: readTail(path, known?.tail ?? emptyTail()), version };
      });
      tails.set(basename(file), read ?? known ?? { tail: emptyTail(), version: "" });
    }
    return { transcript, tails };
  }

  private tailsOf(id: string): Tail[] {
    return [...(this.followed.get(id)?.tails.values() ?? [])].map(({ tail }) => tail);
  }

  private join(id: string): JoinedSession {
    const [main = emptySession(), ...subagents] = this.tailsOf(id).map(({ session }) => session);
    return { id, main, subagents, registration: this.live.get(id) ?? null };
  }
}
