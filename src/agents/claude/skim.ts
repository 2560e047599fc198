// Reads a transcript's header from its two ends, in a time that does not grow with the file.

import { fstatSync } from "node:fs";
import type { Place } from "../../core/session/events";
import type { Header } from "../../core/session/header";
import { finishedHeader } from "../../core/session/header";
import type { Outline } from "../../core/session/transcript";
import { emptyOutline, foldOutline } from "../../core/session/transcript";
import { bytesAt, withOpenFile } from "./tail";
import { readEntry } from "./transcript/entries";
import { parseLine } from "./transcript/line";

const WINDOW = 64 * 1024;
/** A first prompt may come after long attachments, and a last line may be an image. */
const WIDEST_WINDOW = 4 * 1024 * 1024;
const NEWLINE = 0x0a;

/** Folds the whole lines of a stretch until the header has enough. Gives the offset of the first line that it left. */
function foldLines(outline: Outline, bytes: Buffer, from: Omit<Place, "length">, isEnough = () => false): number {
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end !== -1 && !isEnough(); end = bytes.indexOf(NEWLINE, start)) {
    const place = { file: from.file, offset: from.offset + start, length: end - start };
    for (const record of parseLine(bytes.toString("utf8", start, end)).records)
      foldOutline(outline, readEntry(record, place));
    start = end + 1;
  }
  return from.offset + start;
}

/** The header lacks what only the middle of the transcript says, such as an early link to a pull request. */
export function skimHeader(path: string): Header {
  return withOpenFile(path, (file) => {
    const { size } = fstatSync(file);
    const outline = emptyOutline();
    const { header } = outline;

    let headEnd = foldLines(outline, bytesAt(file, 0, WINDOW), { file: path, offset: 0 }, () => !!header.titles.prompt);
    for (let width = WINDOW; header.promptedAt === null && headEnd < size && width <= WIDEST_WINDOW; width *= 4) {
      const hasPrompt = (): boolean => header.promptedAt !== null;
      headEnd = foldLines(outline, bytesAt(file, headEnd, width), { file: path, offset: headEnd }, hasPrompt);
    }

    const headActiveAt = header.activeAt;
    for (let width = WINDOW; width <= WIDEST_WINDOW; width *= 4) {
      const start = Math.max(headEnd, size - width);
      // The last line may lack its newline.
      const bytes = Buffer.concat([bytesAt(file, start, Math.max(0, size - start)), Buffer.of(NEWLINE)]);
      const cut = start === headEnd ? 0 : bytes.indexOf(NEWLINE) + 1;
      foldLines(outline, bytes.subarray(cut), { file: path, offset: start + cut });
      if (start === headEnd || header.activeAt > headActiveAt) break;
    }
    return finishedHeader(header);
  });
}
