import { noLines } from "../../src/agents/claude/lineCounts";
import { foldLine, siftLine } from "../../src/agents/claude/transcript/line";
import { Sifter } from "../../src/agents/claude/transcript/sifter";

const source = new Sifter(2 ** 20);

/** It holds until the next call. What follows it would close a cut-off line, for a reader that looked too far. */
export function lineOf(text) {
  return { source, start: 0, end: source.bytes.write(`${text}"}]`) - 3 };
}

export const foldText = (session, text) =>
  foldLine({ session, lineCounts: noLines() }, siftLine(lineOf(text), session));
