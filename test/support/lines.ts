import { foldLine, skimLine } from "../../src/core/session/line";
import { bytesOf } from "../../src/sources/claude/tail";

export function lineOf(text) {
  const bytes = Buffer.concat([Buffer.from(text), Buffer.from('"}]')]);
  return { source: bytesOf(bytes), start: 0, end: bytes.length - 3 };
}

export const foldText = (session, text) => foldLine(session, skimLine(lineOf(text), session));
