import { type Block, blocksOf } from "./blocks";
import { plainText } from "./inline";
import type { StepStatus } from "./statuses";
import { areKiroTasks, boxOf } from "./statuses";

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
  /** What its checkbox says; null when it has none. */
  box: StepStatus | null;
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
  /** Blank where the front matter is. */
  lines: readonly string[];
  headings: Heading[];
  entries: ListEntry[];
  prose: TextLine[];
  /** Every paragraph and heading, however deep and in quotes too, for the links in them. */
  passages: Passage[];
  fences: Fence[];
}

const FRONT_MATTER = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[\w-]+:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;

/** Option-Space types one, and it looks like the space that a heading or a list entry needs. */
const WIDE_SPACE_AFTER_LEAD = /^( {0,3}#{1,6}|[ \t]*(?:[-*+]|\d{1,9}[.)]))[\u00a0\u202f\u3000]/gm;

export function outlineOf(text: string): Outline {
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const body = text.slice(frontMatter.length).replace(WIDE_SPACE_AFTER_LEAD, "$1 ");
  const lines = (frontMatter.replace(/[^\n]/g, "") + body).split("\n");
  const blocks = blocksOf(lines);
  const isKiro = areKiroTasks(blocks.filter((block) => block.kind === "item"));
  const outline: Outline = { frontMatter, lines, headings: [], entries: [], prose: [], passages: [], fences: [] };
  let openHeadings: Heading[] = [];

  function addHeading({ line, depth, markdown }: Extract<Block, { kind: "heading" }>): void {
    openHeadings = openHeadings.filter((heading) => heading.depth < depth);
    const parent = openHeadings.at(-1) ?? null;
    const heading = { line, endLine: line, depth, text: plainText(markdown), markdown, parent };
    outline.headings.push(heading);
    openHeadings.push(heading);
  }

  for (const block of blocks) {
    const { line, endLine, inList, inQuote } = block;
    const section = openHeadings.at(-1) ?? null;
    if ((block.kind === "paragraph" || block.kind === "heading") && block.markdown !== "")
      outline.passages.push({ line, markdown: block.markdown });
    if (block.kind === "fence") outline.fences.push({ line, lastCodeLine: block.lastCodeLine, endLine });
    if (inQuote) continue;
    if (block.kind === "heading") addHeading(block);
    if (block.kind === "item") {
      const { markdown, number } = block;
      outline.entries.push({ line, endLine, nested: inList, markdown, number, box: boxOf(markdown, isKiro), section });
    }
    if (block.kind === "paragraph" && !inList)
      for (const [index, markdown] of block.markdown.split("\n").entries())
        outline.prose.push({ line: line + index, markdown, section });
    for (const heading of openHeadings) heading.endLine = block.kind === "item" ? line : endLine;
  }
  return outline;
}

/** A section and those around it, from the inside out. */
export const enclosing = (section: Heading | null): Heading[] =>
  section === null ? [] : [section, ...enclosing(section.parent)];
