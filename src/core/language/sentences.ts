import { codeFencesIn } from "../base/codeFences";
import { maskSecrets } from "../base/secrets";
import { oneLine } from "../base/text";

export interface Sentence {
  /** As the user would read it. */
  text: string;
  /** In lower case, with code, addresses and quotations blanked: the agent's own words. */
  words: string;
  /** Counts the paragraphs of running text that follow. Lists, tables and code do not count. */
  fromEnd: number;
  place: "text" | "list" | "heading";
}

/** A longer line or message is read only at its end. A cut inside a block of code may swap code and prose. */
const LONGEST_LINE = 2000;
const LONGEST_MESSAGE = 50_000;

const NOT_PROSE = /^(?:[>|]|[-*_=─ ]+$)/;
const HEADING = /^#{1,6}\s+/;
const BULLET = /^(?:[-*+•]|\*{0,2}\(?(?:\d{1,3}|[a-z])[.)]\*{0,2})\s+(?:\[.\]\s+)?/i;
const LINK = /!?\[([^[\]]*)\]\([^()\s]*\)/g;
const CODE_OR_EMPHASIS = /(`[^`]*`)|\*\*+|~~|(?<![\w*])[*_]+(?=\S)|(?<=[^\s_*])[*_]+(?![\w*])/g;
const BORROWED = /`[^`]*`|"[^"]*"|“[^“”]*”|(?<!\w)'[^']*'(?!\w)|https?:\/\/\S*[\w/]/g;
const SENTENCE = /\S.*?(?:(?<!\b(?:e\.g|i\.e|vs))[.!?]\)?(?= |$)|[。？]|$)/gis;

function linesOutsideCode(message: string): string[] {
  const lines = message.split(/\r\n?|\n/).map((raw) => raw.trim());
  for (const { start, end } of codeFencesIn(lines)) lines.fill("", start, end === null ? undefined : end + 1);
  return lines.map((line) => (NOT_PROSE.test(line) ? "" : line.slice(-LONGEST_LINE)));
}

function sentencesOfLine(line: string): Pick<Sentence, "text" | "words">[] {
  const plain = oneLine(line)
    .replace(HEADING, "")
    .replace(BULLET, "")
    .replace(LINK, "$1")
    .replace(/``+/g, "`")
    .replace(CODE_OR_EMPHASIS, "$1");
  // Blanking keeps the length, so that a position in one string is the same in the other.
  const own = plain.replaceAll("’", "'").replace(BORROWED, (borrowed) => "□".repeat(borrowed.length));
  return [...own.matchAll(SENTENCE)].map(({ 0: words, index }) => ({
    text: plain.slice(index, index + words.length).replaceAll("`", ""),
    words: words.toLowerCase().replace(/□+/g, "□"),
  }));
}

function placeOf(line: string): Sentence["place"] {
  if (HEADING.test(line)) return "heading";
  return BULLET.test(line) ? "list" : "text";
}

/** The sentences of a Markdown message, in order, without its code blocks, block quotes and tables. */
export function sentencesOf(message: string): Sentence[] {
  // A secret is not recognised once its markup is gone, or its line is cut.
  const lines = linesOutsideCode(maskSecrets(message).slice(-LONGEST_MESSAGE));
  const startsParagraph = lines.map((line, at) => line !== "" && placeOf(line) === "text" && !lines[at - 1]);
  let fromEnd = startsParagraph.filter(Boolean).length;
  return lines.flatMap((line, at) => {
    if (line === "") return [];
    if (startsParagraph[at]) fromEnd--;
    const place = placeOf(line);
    return sentencesOfLine(line).map((sentence) => ({ ...sentence, fromEnd, place }));
  });
}
