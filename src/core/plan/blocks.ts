// A plan's Markdown structure, from mdast. Its cost grows faster than the text, so it gets one section at a time.
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { codeFencesIn } from "../base/codeFences";
import { memoizeRecent } from "../base/memoize";

/** They cost the most, and structure does not depend on them. Every text then comes out as written. */
const INLINE_CONSTRUCTS = [
  "attention",
  "autolink",
  "characterEscape",
  "characterReference",
  "codeText",
  // `[x]: Title` is a step, and no link's definition.
  "definition",
  "hardBreakEscape",
  "htmlText",
  "labelEnd",
  "labelStartImage",
  "labelStartLink",
];
const HEADING = /^#{1,6} /;
const MOST_SECTION_LINES = 100;
const SECTIONS_CACHED = 256;

/** A block or a list item, each before those that it holds. Lines are 1-based. */
export type Block = { line: number; endLine: number; inList: boolean; inQuote: boolean } & (
  | { kind: "heading"; markdown: string; depth: number }
  | { kind: "paragraph"; markdown: string }
  /** `markdown` is its first paragraph. `number` is the one that the author wrote, or null for a bullet. */
  | { kind: "item"; markdown: string; number: number | null }
  | { kind: "fence"; lastCodeLine: number }
  | { kind: "other" }
);

function writtenText(node: Nodes | undefined): string {
  if (node?.type !== "paragraph" && node?.type !== "heading") return "";
  return node.children.map((child) => ("value" in child ? child.value : "\n")).join("");
}

function endLineOf(node: Nodes): number {
  // A list's own end can take in the blank lines after it.
  const last = node.type === "list" || node.type === "listItem" ? node.children.at(-1) : undefined;
  return last ? endLineOf(last) : (node.position?.end.line ?? 1);
}

function blockOf(node: Nodes, source: string, within: Pick<Block, "inList" | "inQuote">): Block {
  const { line = 1, offset = 0 } = node.position?.start ?? {};
  const place = { line, endLine: endLineOf(node), ...within };
  const opening = source.slice(offset, offset + 12);
  if (node.type === "heading") return { ...place, kind: "heading", markdown: writtenText(node), depth: node.depth };
  if (node.type === "paragraph") return { ...place, kind: "paragraph", markdown: writtenText(node) };
  if (node.type === "listItem") {
    const [first] = node.children;
    const markdown = first?.type === "paragraph" ? writtenText(first) : "";
    return { ...place, kind: "item", markdown, number: /^\d/.test(opening) ? Number.parseInt(opening, 10) : null };
  }
  if (node.type !== "code" || !/^[`~]/.test(opening)) return { ...place, kind: "other" };
  return { ...place, kind: "fence", lastCodeLine: line + (node.value === "" ? 0 : node.value.split("\n").length) };
}

/** The cache spares the sections that an edit or a revision left alone. */
const parseSection = memoizeRecent((source: string): Block[] => {
  const blocks: Block[] = [];
  function visit(node: Nodes, inList: boolean, inQuote: boolean): void {
    if (node.type !== "root" && node.type !== "list") blocks.push(blockOf(node, source, { inList, inQuote }));
    if (!("children" in node) || node.type === "heading" || node.type === "paragraph") return;
    for (const child of node.children)
      visit(child, inList || node.type === "listItem", inQuote || node.type === "blockquote");
  }
  visit(fromMarkdown(source, { extensions: [{ disable: { null: INLINE_CONSTRUCTS } }] }), false, false);
  return blocks;
}, SECTIONS_CACHED);

/**
 * Leaves one letter of each line in a block of code. The parser's time goes by the character, and CommonMark would end
 * the block at the first fence that it quotes.
 */
function withoutCode(lines: readonly string[]): string[] {
  const result = [...lines];
  for (const { start, end, inner } of codeFencesIn(lines)) {
    const indent = lines[start]?.search(/[`~]/) ?? 0;
    for (let index = start + 1; index < (end ?? start); index++) {
      // A line with less indentation may end the list item that holds the block.
      const line = lines[index] ?? "";
      if (line.search(/\S/) >= indent || inner.includes(index)) result[index] = line.replace(/\S.*/, "x");
    }
  }
  return result;
}

function shifted(block: Block, by: number): Block {
  const moved = { ...block, line: block.line + by, endLine: block.endLine + by };
  if (moved.kind === "fence") moved.lastCodeLine += by;
  return moved;
}

/**
 * Each pass reads up to the next heading. That may lie inside a block of code, so the last block of a pass may be cut
 * short: the next pass starts with it, and reads further if that block was all there was.
 */
export function blocksOf(documentLines: readonly string[]): Block[] {
  const lines = withoutCode(documentLines);
  const blocks: Block[] = [];
  for (let start = 0, leastLines = 1; start < lines.length; ) {
    const ahead = lines.slice(start + leastLines, start + leastLines + MOST_SECTION_LINES);
    const length = leastLines + (ahead.findIndex((line) => HEADING.test(line)) + 1 || ahead.length);
    const section = parseSection(lines.slice(start, start + length).join("\n"));
    const last = start + length < lines.length && section.findLast(({ inList, inQuote }) => !inList && !inQuote);
    const linesDone = last ? last.line - 1 : length;
    for (const block of section) if (!last || block.line < last.line) blocks.push(shifted(block, start));
    start += linesDone;
    leastLines = linesDone === 0 ? 4 * length : 1;
  }
  return blocks;
}
