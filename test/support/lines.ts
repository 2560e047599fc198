import { countLine, noLines } from "../../src/agents/claude/lineCounts";
import { readEntry } from "../../src/agents/claude/transcript/entries";
import { parseLine } from "../../src/agents/claude/transcript/line";
import { emptyTranscript, foldEntry } from "../../src/core/session/transcript";
import { flattened } from "./events";

/** Folds the lines of a transcript. */
export function foldLines(lines) {
  const [transcript, lineCounts] = [emptyTranscript(), noLines()];
  for (const [offset, text] of lines.entries()) {
    const line = parseLine(text);
    countLine(lineCounts, line);
    for (const record of line.records) foldEntry(transcript, readEntry(record, { file: "", offset, length: 1 }));
  }
  return { ...flattened(transcript), lineCounts };
}

export const foldEntries = (entries) => foldLines(entries.flat().map((entry) => JSON.stringify(entry)));
