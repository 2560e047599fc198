import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { emptySession, type Session } from "../../../core/session/session";
import { versionOf } from "../../../system/files";
import type { BackupNames } from "../backups";
import { type LineCounts, LONGEST_LINE_MIB, noLines } from "../lineCounts";
import { foldLine, siftLine } from "./line";
import { Sifter } from "./sifter";

const LONGEST_LINE = LONGEST_LINE_MIB * 1024 * 1024;
const CHUNK = 512 * 1024;
const NEWLINE = 0x0a;
const MARK_LENGTH = 1024;

/** A transcript as far as it has been read. */
export interface Tail {
  session: Session;
  lineCounts: LineCounts;
  /** Only when it is read for a receipt. */
  backups?: BackupNames;
  offset: number;
  /** A hash of the first bytes and of those before the offset. If they are no longer there, the file was rewritten. */
  mark: string;
  /** The offset is inside a line that is too long. */
  skipping: boolean;
  /** The file as it was when it was last read to its end. Null while there is more to read. */
  version: string | null;
}

export interface Reading {
  logsWork: boolean;
  keepsSources?: boolean;
  mustStop(): boolean;
}

export const emptyTail = (): Tail => ({
  session: emptySession(),
  lineCounts: noLines(),
  offset: 0,
  mark: "",
  skipping: false,
  version: null,
});

/** Shared by all reads, since a buffer for each would leave the collector gigabytes to free. */
let shared: Sifter | undefined;

function markAt(file: number, offset: number): string {
  const bytes = Buffer.alloc(2 * MARK_LENGTH);
  const length = Math.min(MARK_LENGTH, offset);
  readSync(file, bytes, 0, length, 0);
  readSync(file, bytes, MARK_LENGTH, length, offset - length);
  return createHash("sha1").update(bytes).digest("base64");
}

/** Reads from the offset until there is a line's end, the file's end or no more room. */
function readChunk(file: number, { offset, skipping }: Tail, buffer: Buffer): { bytes: Buffer; full: boolean } {
  for (let length = 0; ; ) {
    const wanted = Math.min(CHUNK, buffer.length - length);
    const read = readSync(file, buffer, length, wanted, offset + length);
    const bytes = buffer.subarray(0, length + read);
    const full = read === wanted;
    if (!full || skipping || bytes.length === buffer.length || bytes.includes(NEWLINE, length)) return { bytes, full };
    length = bytes.length;
  }
}

/** False at the end of the file. */
function foldChunk(file: number, tail: Tail): boolean {
  shared ??= new Sifter(LONGEST_LINE + 1);
  const source = shared;
  const { bytes, full } = readChunk(file, tail, source.bytes);
  const { session } = tail;
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
    if (!tail.skipping) foldLine(tail, siftLine({ source, start, end }, session));
    tail.skipping = false;
    start = end + 1;
  }
  if (bytes.length - start > LONGEST_LINE) {
    tail.lineCounts.oversize++;
    tail.skipping = true;
  }
  // A last line without its newline is either whole, or still being written and left for the next read.
  const last = full || tail.skipping ? null : siftLine({ source, start, end: bytes.length }, session);
  if (last?.complete) foldLine(tail, last);
  tail.offset += tail.skipping || last?.complete ? bytes.length : start;
  return full;
}

/**
 * Appending changes neither the file's identity nor what was read, and does change its size. A rewrite in place that
 * grows the file, and leaves the bytes of the mark as they were, passes for an append.
 */
function isContinued(file: number, { offset, mark, version }: Tail, { ino, size }: Stats): boolean {
  const [knownIno, knownSize] = version?.split(" ").map(Number) ?? [ino, 0];
  return knownIno === ino && knownSize !== size && offset <= size && markAt(file, offset) === mark;
}

/** Folds what was appended, or starts over if the file is no longer the one that was read. It stops when told to. */
export function readTail(path: string, before: Tail, { logsWork, keepsSources = false, mustStop }: Reading): Tail {
  const file = openSync(path, "r");
  try {
    const stats = fstatSync(file);
    const tail = before.offset > 0 && isContinued(file, before, stats) ? before : emptyTail();
    tail.version = null;
    tail.session.logsWork ||= logsWork;
    tail.session.keepsSources = keepsSources;
    if (keepsSources) tail.backups ??= new Map();
    let more = foldChunk(file, tail);
    while (more && !mustStop()) more = foldChunk(file, tail);
    // A file that shrank meanwhile was rewritten, and what was folded may be part old and part new.
    if (fstatSync(file).size < stats.size) return emptyTail();
    return Object.assign(tail, { mark: markAt(file, tail.offset), version: more ? null : versionOf(stats) });
  } finally {
    closeSync(file);
  }
}
