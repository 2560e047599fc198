import { statSync } from "node:fs";
import type { Report } from "../../core/problem";
import type { Session } from "../../core/session/session";
import { tryReading } from "../../system/errors";
import { versionOf } from "../../system/files";
import type { BackupNames } from "./backups";
import { subagentTranscripts } from "./projects";
import { emptyTail, readTail, type Tail } from "./transcript/tail";

const WHOLE = { logsWork: true, keepsSources: true, mustStop: (): boolean => false };

/** A transcript and its subagents', tailed with the texts of their edits and commands. Those are never cached. */
export class TranscriptSources {
  private tails = new Map<string, Tail>();

  /** As of the last read. */
  get backups(): BackupNames {
    const [own] = this.tails.values();
    return own?.backups ?? new Map();
  }

  /** The session's own comes first. */
  read(transcript: string, report: Report): Session[] {
    const tails = [transcript, ...subagentTranscripts(transcript, report)].map((file): [string, Tail] => {
      const before = this.tails.get(file) ?? emptyTail();
      const read = (): Tail => (versionOf(statSync(file)) === before.version ? before : readTail(file, before, WHOLE));
      return [file, tryReading(file, report, read) ?? before];
    });
    this.tails = new Map(tails);
    return tails.map(([, { session }]) => session);
  }
}
