import { codeFencesIn } from "../../base/codeFences";
import { plainText } from "../inline";
import type { Outline } from "../outline";
import { readName } from "../statusSigns";
import type { FoundStep } from "./reader";

const OPENING = /^ {0,3}<task[\s>]/i;
const CLOSING = /<\/task>/i;
/** A checkpoint may have no name, and says instead what the user is to look at, decide or do. */
const NAMES = [
  /<(?:name|title)>\s*([^\n]{1,400}?)(?:<\/(?:name|title)>|$)/im,
  /^[^\n>]{0,400}\s(?:name|title)="([^"\n]{1,400})"/i,
  /<(?:what-built|decision|action)>\s*([^\n]{1,400}?)(?:<\/|$)/im,
];

function withoutCode(lines: readonly string[]): string[] {
  const text = [...lines];
  for (const { start, end } of codeFencesIn(lines)) text.fill("", start, end ?? undefined);
  return text;
}

/** GSD's `<task>` blocks. Each runs to its closing tag, or else to the next. */
export function taskBlocks(outline: Outline): FoundStep[] {
  if (!outline.lines.some((line) => OPENING.test(line))) return [];
  const lines = withoutCode(outline.lines);
  const starts = lines.flatMap((line, index) => (OPENING.test(line) ? index : []));
  return starts.flatMap((start, index) => {
    const ahead = lines.slice(start, starts[index + 1]);
    const length = ahead.findIndex((line) => CLOSING.test(line)) + 1 || ahead.length;
    const block = ahead.slice(0, length).join("\n");
    const name = NAMES.map((pattern) => pattern.exec(block)?.[1]).find(Boolean);
    return name ? { line: start + 1, endLine: start + length, ...readName(plainText(name), name) } : [];
  });
}
