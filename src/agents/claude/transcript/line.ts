import { type Fields, isFields } from "../../../core/fields";
import { foldEntry } from "../../../core/session/fold";
import type { Session } from "../../../core/session/session";
import { type BackupNames, listsBackups, noteBackups } from "../backups";
import type { LineCounts } from "../lineCounts";
import { isUnderstood, readEntry } from "./entries";
import { isEnough, type Shape, shapeFor } from "./entryShape";

/** UTF-8 bytes, with the means to read a stretch of them. */
export interface Bytes {
  bytes: Uint8Array;
  text(start: number, end: number): string;
  /**
   * The JSON of only a shape's fields or, for a type that is ignored, a record with just that. Null unless the stretch
   * is one object, with nothing out of the ordinary.
   */
  sifted(start: number, end: number, shape: Shape): string | Fields | null;
  /** Where the value at `start` ends, going by its strings and brackets alone. Null if it is cut off. */
  endOfValue(start: number, end: number): number | null;
}

/** A stretch of a transcript without its line feed. */
export interface Line {
  source: Bytes;
  start: number;
  end: number;
}

interface ParsedLine {
  records: Fields[];
  /** Whether anything but whole records and padding was on the line. */
  damaged: boolean;
  /** Whether the line ends with a whole record, and so is not still being written. */
  complete: boolean;
}

/** Each attempt at an object that turns out to be cut off may pass over the rest of the line. */
const MOST_ATTEMPTS = 100;
const UNKNOWN_TYPES_KEPT = 20;
const BLANK = /^[\s\0]*$/;

const [BRACE, QUOTE, SPACE] = [0x7b, 0x22, 0x20];

function parse(json: string): unknown {
  // An exception costs a hundred times what a short line does.
  if (!json.trimStart().startsWith("{")) return undefined;
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function opensObject({ source: { bytes }, end }: Line, at: number): boolean {
  if (bytes[at] !== BRACE) return false;
  let next = at + 1;
  while (next < end && bytes[next] === SPACE) next++;
  return bytes[next] === QUOTE;
}

const whole = (record: Fields): ParsedLine => ({ records: [record], damaged: false, complete: true });

/** A cut-off record is full of whole objects, some of which quote messages. Those are followed by more of the record. */
function isRecord(value: unknown, before: string, after: string): value is Fields {
  if (!isFields(value) || typeof value.type !== "string" || /^\s*[,}\]]/.test(after)) return false;
  return "sessionId" in value || "parentUuid" in value || !/[:[,]\s*$/.test(before);
}

/** The whole records on a line that is not one: after a cut-off record, run together, or among NULs. */
function recoverRecords(line: Line): ParsedLine {
  const { source, start, end } = line;
  const records: Fields[] = [];
  let [damaged, taken, attempts] = [false, start, 0];
  for (let at = start; at < end && attempts < MOST_ATTEMPTS; at++) {
    if (!opensObject(line, at)) continue;
    const after = source.endOfValue(at, end);
    const value = after === null ? undefined : parse(source.text(at, after));
    if (after === null || value === undefined) {
      attempts++;
      continue;
    }
    if (isRecord(value, source.text(Math.max(taken, at - 2), at), source.text(after, Math.min(end, after + 2)))) {
      damaged ||= !BLANK.test(source.text(taken, at));
      records.push(value);
      taken = after;
    }
    at = after - 1;
  }
  const isClean = BLANK.test(source.text(taken, end));
  return { records, damaged: damaged || !isClean, complete: isClean && records.length > 0 };
}

/** The plain path, which the fast one must agree with. */
export function parseLine(line: Line): ParsedLine {
  const record = parse(line.source.text(line.start, line.end));
  return isFields(record) ? whole(record) : recoverRecords(line);
}

/**
 * The fast path: only the fields that the session needs. Any line that is out of the ordinary takes the plain one.
 * Invalid JSON inside a value that is passed over goes unnoticed, so that record is kept and not counted as damaged.
 */
export function siftLine(line: Line, session: Session): ParsedLine {
  const sifted = line.source.sifted(line.start, line.end, shapeFor(session));
  const record = typeof sifted === "string" ? parse(sifted) : sifted;
  return isFields(record) && isEnough(record, session) ? whole(record) : parseLine(line);
}

export function foldLine(
  { session, lineCounts, backups }: { session: Session; lineCounts: LineCounts; backups?: BackupNames },
  { records, damaged }: ParsedLine,
): void {
  if (damaged) lineCounts.damaged++;
  for (const record of records) {
    if (backups && listsBackups(record)) noteBackups(backups, record, session.cwd ?? "");
    lineCounts.entries++;
    if (!isUnderstood(record)) {
      const type = typeof record.type === "string" && /^[\w-]{1,40}$/.test(record.type) ? record.type : "?";
      if (lineCounts.unknownTypes.length < UNKNOWN_TYPES_KEPT && !lineCounts.unknownTypes.includes(type))
        lineCounts.unknownTypes.push(type);
      lineCounts.unknown++;
    }
    const entry = readEntry(record);
    if (entry !== null) foldEntry(session, entry);
  }
}
