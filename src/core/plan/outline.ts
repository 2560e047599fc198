import type { Token } from "markdown-it";
import { withoutInnerFences } from "./fences";
import { plainText } from "./inline";
import { blockTokens } from "./tokens";

export interface Heading {
  line: number;
  /** The last line of its section, subsections included. */
  endLine: number;
  depth: number;
  text: string;
  /** Its text as written. */
  markdown: string;
  parent: Heading | null;
}

/** One line of a paragraph that is in no list. */
export interface TextLine {
  line: number;
  markdown: string;
  section: Heading | null;
}

export interface ListEntry {
  line: number;
  endLine: number;
  /** Its first paragraph, as written. */
  markdown: string;
  /** The number that the author wrote; null for a bullet. */
  number: number | null;
  nested: boolean;
  section: Heading | null;
}

export interface Passage {
  line: number;
  markdown: string;
}

/** A fenced block of code, by the lines of its opening fence and of the last code in it. */
export interface Fence {
  line: number;
  lastCodeLine: number;
  /** The closing fence, if it has one. */
  endLine: number;
}

/** A document's headings, list entries and prose, in order. Code and comments add nothing to it, and quotes only passages. */
export interface Outline {
  /** From the document's first line, so that its lines are the document's. Empty when there is none. */
  frontMatter: string;
  headings: Heading[];
  entries: ListEntry[];
  prose: TextLine[];
  /** Every paragraph and heading, however deep and in quotes too, for the links in them. */
  passages: Passage[];
  fences: Fence[];
}

const FRONT_MATTER = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[\w-]+:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;

const linesIn = (text: string): number => text.match(/.*\n|.+/g)?.length ?? 0;

/** The text of the paragraph or heading that opens at an index, without the spaces around its lines. */
const writtenAt = (tokens: readonly Token[], index: number): string =>
  (tokens[index + 1]?.content ?? "")
    .split("\n")
    .map((line) => line.trim())
    .join("\n");

export function outlineOf(text: string): Outline {
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const lines = withoutInnerFences((frontMatter.replace(/[^\n]/g, "") + text.slice(frontMatter.length)).split("\n"));
  const tokens = blockTokens(lines.join("\n"));
  const outline: Outline = { frontMatter, headings: [], entries: [], prose: [], passages: [], fences: [] };
  const openEntries: ListEntry[] = [];
  let openHeadings: Heading[] = [];
  let quoteDepth = 0;

  function addHeading(markdown: string, line: number, depth: number): void {
    openHeadings = openHeadings.filter((heading) => heading.depth < depth);
    const parent = openHeadings.at(-1) ?? null;
    const heading = { line, endLine: line, depth, text: plainText(markdown), markdown, parent };
    outline.headings.push(heading);
    openHeadings.push(heading);
  }

  function addEntry({ info: digits }: Token, index: number, line: number): void {
    const entry = {
      line,
      endLine: line,
      nested: openEntries.length > 0,
      markdown: tokens[index + 1]?.type === "paragraph_open" ? writtenAt(tokens, index + 1) : "",
      number: digits === "" ? null : Number(digits),
      section: openHeadings.at(-1) ?? null,
    };
    outline.entries.push(entry);
    openEntries.push(entry);
  }

  function addProse(paragraph: string, line: number): void {
    for (const [index, markdown] of paragraph.split("\n").entries())
      outline.prose.push({ line: line + index, markdown, section: openHeadings.at(-1) ?? null });
  }

  function addBlock(token: Token, index: number, line: number, endLine: number): void {
    const { type } = token;
    const markdown = type === "paragraph_open" || type === "heading_open" ? writtenAt(tokens, index) : "";
    if (markdown !== "") outline.passages.push({ line, markdown });
    if (type === "fence") outline.fences.push({ line, lastCodeLine: line + linesIn(token.content), endLine });
    if (quoteDepth > 0) return;
    if (type === "heading_open") addHeading(markdown, line, Number(token.tag.slice(1)));
    if (type === "paragraph_open" && openEntries.length === 0) addProse(markdown, line);
    if (type === "list_item_open") addEntry(token, index, line);
    // A list's own end takes in the blank lines after it.
    for (const open of [...openHeadings, ...openEntries]) open.endLine = type.includes("list") ? line : endLine;
  }

  for (const [index, token] of tokens.entries()) {
    if (token.map && token.type !== "inline") addBlock(token, index, token.map[0] + 1, token.map[1]);
    if (token.tag === "blockquote") quoteDepth += token.nesting;
    if (token.type === "list_item_close" && quoteDepth === 0) openEntries.pop();
  }
  return outline;
}

/** A section and those around it, from the inside out. */
export const enclosing = (section: Heading | null): Heading[] =>
  section === null ? [] : [section, ...enclosing(section.parent)];
