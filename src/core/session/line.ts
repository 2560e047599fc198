import { sieveFor } from "./entryShape";
import { isUnderstood, readEntry } from "./events";
import { type Fields, isFields } from "./fields";
import { foldEntry } from "./fold";
import type { Session } from "./session";
import { type Bytes, INVALID, Skimmer } from "./skim";

/** A stretch of a transcript without its line feed. */
export interface Line {
  source: Bytes;
  start: number;
  end: number;
}

export interface Salvage {
  records: Fields[];
  /** Whether anything but whole records and padding was on the line. */
  damaged: boolean;
  /** Whether the line ends with a whole record, and so is not still being written. */
  complete: boolean;
}

const OPEN_OBJECT = 0x7b;
const UNKNOWN_TYPES_KEPT = 20;
const PADDING = /^[\s\0]*$/;

function parse({ source, start, end }: Line): unknown {
  try {
    return JSON.parse(source.text(start, end));
  } catch {
    return undefined;
  }
}

function skim({ source, start, end }: Line, session: Session): unknown {
  const skimmer = new Skimmer(source, end);
  const after = skimmer.read(start, sieveFor(session));
  return after !== INVALID && skimmer.afterSpace(after) === end ? skimmer.value : undefined;
}

/** A cut-off record is full of whole objects, some of which quote messages. Those are followed by more of the record. */
function isRecord(value: unknown, before: string, after: string): value is Fields {
  if (!isFields(value) || typeof value.type !== "string" || /^\s*[,}\]]/.test(after)) return false;
  return "sessionId" in value || "parentUuid" in value || !/[:[,]\s*$/.test(before);
}

/** The whole records on a line that is not one: after a cut-off record, run together, or among NULs. */
function salvage({ source, start, end }: Line): Salvage {
  const skimmer = new Skimmer(source, end);
  const records: Fields[] = [];
  let [damaged, taken] = [false, start];
  for (let at = start; at < end; at++) {
    const after = source.bytes[at] === OPEN_OBJECT ? skimmer.skip(at) : INVALID;
    if (after === INVALID) continue;
    const value = parse({ source, start: at, end: after });
    if (isRecord(value, source.text(Math.max(taken, at - 2), at), source.text(after, Math.min(end, after + 2)))) {
      damaged ||= !PADDING.test(source.text(taken, at));
      records.push(value);
      taken = after;
    }
    at = after - 1;
  }
  const isClean = PADDING.test(source.text(taken, end));
  return { records, damaged: damaged || !isClean, complete: isClean && records.length > 0 };
}

/** The plain path, which the fast one must agree with. */
export function parseLine(line: Line): Salvage {
  const record = parse(line);
  return isFields(record) ? { records: [record], damaged: false, complete: true } : salvage(line);
}

/** The fast path: only the fields that the session needs. Any line that is out of the ordinary takes the plain one. */
export function skimLine(line: Line, session: Session): Salvage {
  const record = skim(line, session);
  return isFields(record) ? { records: [record], damaged: false, complete: true } : parseLine(line);
}

export function foldLine(session: Session, { records, damaged }: Salvage): void {
  const { census } = session;
  if (damaged) census.damaged++;
  for (const record of records) {
    census.entries++;
    if (!isUnderstood(record)) {
      const type = typeof record.type === "string" && /^[\w-]{1,40}$/.test(record.type) ? record.type : "?";
      if (census.unknownTypes.length < UNKNOWN_TYPES_KEPT && !census.unknownTypes.includes(type))
        census.unknownTypes.push(type);
      census.unknown++;
    }
    const entry = readEntry(record);
    if (entry !== null) foldEntry(session, entry);
  }
}
