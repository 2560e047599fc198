import { ANY_RECORD, sieveFor } from "./entryShape";
import { isUnderstood, readEntry } from "./events";
import { type Fields, fields, isFields } from "./fields";
import { foldEntry } from "./fold";
import type { Session } from "./session";
import { Byte, type Bytes, INVALID, Skimmer } from "./skim";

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

/** Each attempt at an object that turns out to be cut off may pass over the rest of the line. */
const MOST_ATTEMPTS = 100;
const UNKNOWN_TYPES_KEPT = 20;
const BLANK = /^[\s\0]*$/;

function parse({ source, start, end }: Line): unknown {
  // An exception costs a hundred times what a short line does.
  if (source.bytes[new Skimmer(source, end).afterSpace(start)] !== Byte.OpenObject || start === end) return undefined;
  try {
    return JSON.parse(source.text(start, end));
  } catch {
    return undefined;
  }
}

const whole = (record: Fields): Salvage => ({ records: [record], damaged: false, complete: true });

/** A cut-off record is full of whole objects, some of which quote messages. Those are followed by more of the record. */
function isRecord(value: unknown, before: string, after: string): value is Fields {
  if (!isFields(value) || typeof value.type !== "string" || /^\s*[,}\]]/.test(after)) return false;
  return "sessionId" in value || "parentUuid" in value || !/[:[,]\s*$/.test(before);
}

/** The whole records on a line that is not one: after a cut-off record, run together, or among NULs. */
function salvage({ source, start, end }: Line): Salvage {
  const skimmer = new Skimmer(source, end);
  const records: Fields[] = [];
  let [damaged, taken, attempts] = [false, start, 0];
  for (let at = start; at < end && attempts < MOST_ATTEMPTS; at++) {
    if (source.bytes[at] !== Byte.OpenObject || source.bytes[skimmer.afterSpace(at + 1)] !== Byte.Quote) continue;
    const after = skimmer.read(at, ANY_RECORD);
    if (after === INVALID) {
      attempts++;
      continue;
    }
    const { value } = skimmer;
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
export function parseLine(line: Line): Salvage {
  const record = parse(line);
  return isFields(record) ? whole(record) : salvage(line);
}

/** The fast path: only the fields that the session needs. Any line that is out of the ordinary takes the plain one. */
export function skimLine(line: Line, session: Session): Salvage {
  const skimmer = new Skimmer(line.source, line.end);
  const after = skimmer.read(line.start, sieveFor(session));
  const record = after !== INVALID && skimmer.afterSpace(after) === line.end ? fields(skimmer.value) : null;
  return typeof record?.type === "string" ? whole(record) : parseLine(line);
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
