import { readEntry } from "./events";
import { isFields } from "./fields";
import { foldEntry } from "./fold";
import type { Session } from "./session";

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Folds one line of a transcript into the session. False when the line is damaged. */
export function foldLine(session: Session, line: string): boolean {
  const record = parse(line);
  if (!isFields(record)) return line.trim() === "";
  const entry = readEntry(record);
  if (entry !== null) foldEntry(session, entry);
  return true;
}
