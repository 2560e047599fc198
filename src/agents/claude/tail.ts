// Reads a transcript whole, and from then on only what is appended.

import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { closeSync, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type Fields, fields, text } from "../../core/base/fields";
import { baseName } from "../../core/base/paths";
import type { Place } from "../../core/session/events";
import type { EventsAt } from "../../core/session/origins";
import { emptyTranscript, foldEntry } from "../../core/session/transcript";
import { ignore, tryReading } from "../../system/errors";
import { versionOf } from "../../system/files";
import type { BackupNames } from "./backups";
import { listsBackups, noteBackups } from "./backups";
import { countLine, LONGEST_LINE_MIB, noLines } from "./lineCounts";
import { eventsOf, readEntry } from "./transcript/entries";
import type { ParsedLine } from "./transcript/line";
import { parseLine } from "./transcript/line";

const LONGEST_LINE = LONGEST_LINE_MIB * 1024 * 1024;
const CHUNK = 512 * 1024;
const NEWLINE = 0x0a;
const MARK_LENGTH = 1024;
const OUTPUT_END = 12 * 1024;
/** What follows the session's folder in the path of its transcript, or of a subagent's. */
const AFTER_SESSION = /(?:[\\/]subagents(?:[\\/]workflows[\\/][^\\/]+)?[\\/][^\\/]+)?\.jsonl$/;

/** All reads share one buffer, since a buffer for each would leave the collector gigabytes to free. */
let shared: Buffer | undefined;

export function withOpenFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, "r");
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

export function bytesAt(file: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
}

function recordsAt({ file, offset, length }: Place): Fields[] {
  const bytes = tryReading(file, ignore, (path) => withOpenFile(path, (open) => bytesAt(open, offset, length)));
  return bytes === null ? [] : parseLine(bytes.toString()).records;
}

export const eventsAt: EventsAt = (place) =>
  recordsAt(place).flatMap((record) => eventsOf(withPersistedOutput(record, place.file)));

/** Reads the start and the end of a file, in whole lines. */
function endsOf(path: string): string | null {
  const stats = lstatSync(path);
  if (!stats.isFile()) return null;
  return withOpenFile(path, (file) => {
    if (stats.size <= 2 * OUTPUT_END) return bytesAt(file, 0, stats.size).toString();
    const [start, end] = [bytesAt(file, 0, OUTPUT_END), bytesAt(file, stats.size - OUTPUT_END, OUTPUT_END)];
    return `${start.subarray(0, start.lastIndexOf(NEWLINE) + 1)}${end.subarray(end.indexOf(NEWLINE) + 1)}`;
  });
}

/** Adds a long output that Claude Code put in a file. The record gives only its name: the folder is the session's own. */
function withPersistedOutput(record: Fields, transcript: string): Fields {
  const details = fields(record.toolUseResult);
  const named = text(details.persistedOutputPath);
  if (named === null) return record;
  const path = join(transcript.replace(AFTER_SESSION, ""), "tool-results", baseName(named));
  return { ...record, toolUseResult: { ...details, persistedOutput: tryReading(path, ignore, endsOf) } };
}

/** A hash of the first bytes and of those before an offset. If they are no longer there, the file was rewritten. */
function markAt(file: number, offset: number): string {
  const length = Math.min(MARK_LENGTH, offset);
  const ends = [bytesAt(file, 0, length), bytesAt(file, offset - length, length)];
  return createHash("sha1").update(Buffer.concat(ends)).digest("base64");
}

/** A transcript as far as it has been read. */
export class Tail {
  readonly transcript = emptyTranscript();
  readonly lineCounts = noLines();
  offset = 0;
  /** The file as it was when it was last read to its end. Null while there is more to read. */
  version: string | null = null;
  private mark = "";
  /** The offset is inside a line that is too long. */
  private isSkipping = false;
  private readonly backupNames: BackupNames = new Map();
  /** The lists of backups are read when a diff asks, since nothing else needs them. */
  private readonly unreadBackupLists: Place[] = [];

  constructor(readonly path: string) {}

  get backups(): BackupNames {
    for (const record of this.unreadBackupLists.splice(0).flatMap(recordsAt))
      noteBackups(this.backupNames, record, this.transcript.header.cwd ?? "");
    return this.backupNames;
  }

  /** Folds what was appended, until it must stop. Gives a new tail if the file is no longer the one that was read. */
  read(mustStop: () => boolean): Tail {
    return withOpenFile(this.path, (file) => {
      const stats = fstatSync(file);
      if (versionOf(stats) === this.version) return this;
      const tail = this.offset === 0 || this.isContinued(file, stats) ? this : new Tail(this.path);
      tail.version = null;
      let hasMore = tail.foldChunk(file);
      while (hasMore && !mustStop()) hasMore = tail.foldChunk(file);
      // A file that shrank meanwhile was rewritten, and what was folded may be part old and part new.
      if (fstatSync(file).size < stats.size) return new Tail(this.path);
      tail.mark = markAt(file, tail.offset);
      tail.version = hasMore ? null : versionOf(stats);
      return tail;
    });
  }

  /**
   * Appending changes neither the file's identity nor what was read, and does change its size. A rewrite in place that
   * grows the file, and leaves the bytes of the mark as they were, passes for an append.
   */
  private isContinued(file: number, { ino, size }: Stats): boolean {
    const [knownIno, knownSize] = this.version?.split(" ").map(Number) ?? [ino, 0];
    return knownIno === ino && knownSize !== size && this.offset <= size && markAt(file, this.offset) === this.mark;
  }

  /** Reads from the offset until there is a line's end, the file's end or no more room. */
  private readChunk(file: number): { bytes: Buffer; isLast: boolean } {
    shared ??= Buffer.allocUnsafeSlow(LONGEST_LINE + 1);
    for (let length = 0; ; ) {
      const wanted = Math.min(CHUNK, shared.length - length);
      const read = readSync(file, shared, length, wanted, this.offset + length);
      const [bytes, isLast] = [shared.subarray(0, length + read), read < wanted];
      if (isLast || this.isSkipping || bytes.length === shared.length || bytes.includes(NEWLINE, length))
        return { bytes, isLast };
      length = bytes.length;
    }
  }

  /** False at the end of the file. */
  private foldChunk(file: number): boolean {
    const { bytes, isLast } = this.readChunk(file);
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
      if (!this.isSkipping) this.foldLine(parseLine(bytes.toString("utf8", start, end)), start, end);
      this.isSkipping = false;
      start = end + 1;
    }
    if (bytes.length - start > LONGEST_LINE) {
      this.lineCounts.oversize++;
      this.isSkipping = true;
    }
    // A last line without its newline is either whole, or still being written and left for the next read.
    const last = isLast && !this.isSkipping ? parseLine(bytes.toString("utf8", start)) : null;
    if (last?.complete) this.foldLine(last, start, bytes.length);
    this.offset += this.isSkipping || last?.complete ? bytes.length : start;
    return !isLast;
  }

  private foldLine(line: ParsedLine, start: number, end: number): void {
    const place = { file: this.path, offset: this.offset + start, length: end - start };
    countLine(this.lineCounts, line);
    if (line.records.some(listsBackups)) this.unreadBackupLists.push(place);
    for (const record of line.records)
      foldEntry(this.transcript, readEntry(withPersistedOutput(record, this.path), place));
  }
}
