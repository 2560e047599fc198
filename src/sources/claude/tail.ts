import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { foldLine } from "../../core/session/line";
import { emptySession, type Session } from "../../core/session/session";

const CHUNK = 1024 * 1024;
const NEWLINE = 0x0a;
const MARK_LENGTH = 64;

/** A transcript as far as it has been read. */
export interface Tail {
  session: Session;
  offset: number;
  /** The bytes before the offset. If they are no longer there, the file was rewritten. */
  mark: string;
  damagedLines: number;
}

export const emptyTail = (): Tail => ({ session: emptySession(), offset: 0, mark: "", damagedLines: 0 });

function markAt(file: number, offset: number): string {
  const bytes = Buffer.alloc(Math.min(MARK_LENGTH, offset));
  return bytes.toString("base64", 0, readSync(file, bytes, 0, bytes.length, offset - bytes.length));
}

function readOn(file: number, tail: Tail): void {
  const decoder = new TextDecoder();
  const size = fstatSync(file).size;
  let unfinished = Buffer.alloc(0);
  while (tail.offset + unfinished.length < size) {
    const position = tail.offset + unfinished.length;
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK, size - position));
    const length = readSync(file, chunk, 0, chunk.length, position);
    if (length === 0) break;
    const bytes = Buffer.concat([unfinished, chunk.subarray(0, length)]);
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
      if (!foldLine(tail.session, decoder.decode(bytes.subarray(start, end)))) tail.damagedLines++;
      start = end + 1;
    }
    tail.offset += start;
    unfinished = bytes.subarray(start);
  }
  // A last line without its newline is either whole, or still being written and left for the next read.
  if (unfinished.length > 0 && foldLine(tail.session, decoder.decode(unfinished))) tail.offset += unfinished.length;
}

/** Folds what was appended since the tail's offset, or starts over if the file is no longer the one that was read. */
export function readTail(path: string, before: Tail): Tail {
  const file = openSync(path, "r");
  try {
    const tail = markAt(file, before.offset) === before.mark ? before : emptyTail();
    readOn(file, tail);
    tail.mark = markAt(file, tail.offset);
    return tail;
  } finally {
    closeSync(file);
  }
}
