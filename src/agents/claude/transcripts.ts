import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Report } from "../../core/problem";
import { MASK } from "../../core/secrets";
import type { Session } from "../../core/session/session";
import type { Cache } from "../../store/cache";
import { tryReading } from "../../system/errors";
import { versionOf } from "../../system/files";
import type { LineCounts } from "./lineCounts";
import { subagentTranscripts } from "./projects";
import { emptyTail, readTail, type Tail } from "./transcript/tail";

/** A live session is cached again only after this much more, which takes a few milliseconds to read. */
const UNCACHED_BYTES = 1024 * 1024;

/** By file name, which a move keeps. The session's own comes first. */
export type Tails = [name: string, tail: Tail][];

/** A dialog's card must show the real command or question, which only the transcript has. */
const hasMaskedCall = (tails: Tails): boolean =>
  tails.some(([, { session }]) => JSON.stringify(session.openCalls).includes(MASK));

/** One session's transcript and its subagents', tailed by offset. */
export class Transcripts {
  private tails: Tails | undefined;
  private cached = { revision: "", bytes: 0 };
  /** Whether all that was in the files has been read. */
  caughtUp = false;

  constructor(
    private readonly id: string,
    private readonly cache: Cache<Tails>,
  ) {}

  get sessions(): Session[] {
    return this.tails?.map(([, { session }]) => session) ?? [];
  }

  get lineCounts(): LineCounts[] {
    return this.tails?.map(([, { lineCounts }]) => lineCounts) ?? [];
  }

  get revision(): string {
    return this.tails?.map(([, { version }]) => version).join() ?? "";
  }

  get bytesRead(): number {
    return this.tails?.[0]?.[1].offset ?? 0;
  }

  read(transcript: string, live: boolean, mustStop: () => boolean, report: Report): void {
    if (this.tails === undefined) {
      const cached = this.cache.get(this.id) ?? [];
      this.tails = live && hasMaskedCall(cached) ? [] : cached;
      this.cached = { revision: this.revision, bytes: this.bytesRead };
    }
    const known = new Map(this.tails);
    this.caughtUp = true;
    // The user may tie any live session to a plan. Subagents follow their session.
    let logsWork = live;
    this.tails = [transcript, ...subagentTranscripts(transcript, report)].map((file) => {
      const before = known.get(basename(file)) ?? emptyTail();
      // Whether a subagent's work is logged is known only at the end of its session's transcript.
      if (!this.caughtUp) return [basename(file), before];
      const tail = tryReading(file, report, (path) => {
        const stats = statSync(path);
        if (!stats.isFile() || versionOf(stats) === before.version) return before;
        const after = readTail(path, before, { logsWork, mustStop });
        this.caughtUp &&= after.version !== null;
        return after;
      });
      logsWork ||= file === transcript && (tail ?? before).session.logsWork;
      return [basename(file), tail ?? before];
    });
    const isWorthIt = !live || this.cached.bytes === 0 || Math.abs(this.bytesRead - this.cached.bytes) > UNCACHED_BYTES;
    if (this.caughtUp && isWorthIt && this.revision !== this.cached.revision) this.save(this.tails);
  }

  private save(tails: Tails): void {
    this.cache.put(this.id, tails);
    this.cached = { revision: this.revision, bytes: this.bytesRead };
    // A slice of a string keeps the whole of it alive, and a copy does not.
    if (tails[0]?.[1].session.logsWork) this.tails = JSON.parse(JSON.stringify(tails));
  }
}
