// Reads the records on one line of a transcript, also on a damaged one.
import type { Fields } from "../../../core/base/fields";
import { isFields } from "../../../core/base/fields";

export interface ParsedLine {
  records: Fields[];
  /** Whether anything but whole records and padding was on the line. */
  damaged: boolean;
  /** Whether the line ends with a whole record, and so is not still being written. */
  complete: boolean;
}

/** Each attempt at an object that turns out to be cut off may pass over the rest of the line. */
const MOST_ATTEMPTS = 100;
const BLANK = /^[\s\0]*$/;

function parse(json: string): unknown {
  // An exception costs a hundred times what a short line does.
  if (!json.trimStart().startsWith("{")) return undefined;
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Where the object at `start` ends, going by its strings and braces alone. Null if it is cut off. */
function endOfObject(line: string, start: number): number | null {
  let [depth, isInString] = [0, false];
  for (let at = start; at < line.length; at++) {
    const sign = line[at];
    if (sign === '"') isInString = !isInString;
    else if (isInString) at += Number(sign === "\\");
    else if (sign === "{") depth++;
    else if (sign === "}" && --depth === 0) return at + 1;
  }
  return null;
}

/** A cut-off record is full of whole objects, some of which quote messages. Those are followed by more of the record. */
function isRecord(value: unknown, before: string, after: string): value is Fields {
  if (!isFields(value) || typeof value.type !== "string" || /^\s*[,}\]]/.test(after)) return false;
  return "sessionId" in value || "parentUuid" in value || !/[:[,]\s*$/.test(before);
}

/** The whole records on a line that is not one: after a cut-off record, run together, or among NULs. */
function recoverRecords(line: string): ParsedLine {
  const records: Fields[] = [];
  const opening = /\{ *"/g;
  let [damaged, taken, attempts] = [false, 0, 0];
  for (let found = opening.exec(line); found && attempts < MOST_ATTEMPTS; found = opening.exec(line)) {
    const start = found.index;
    const end = endOfObject(line, start);
    const value = end === null ? undefined : parse(line.slice(start, end));
    if (end === null || value === undefined) {
      attempts++;
      continue;
    }
    if (isRecord(value, line.slice(Math.max(taken, start - 2), start), line.slice(end, end + 2))) {
      damaged ||= !BLANK.test(line.slice(taken, start));
      records.push(value);
      taken = end;
    }
    opening.lastIndex = end;
  }
  const isClean = BLANK.test(line.slice(taken));
  return { records, damaged: damaged || !isClean, complete: isClean && records.length > 0 };
}

export function parseLine(line: string): ParsedLine {
  const record = parse(line);
  return isFields(record) ? { records: [record], damaged: false, complete: true } : recoverRecords(line);
}
