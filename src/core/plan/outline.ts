import type { Heading as HeadingNode, ListItem, Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { plainText } from "./inline";

export interface Heading {
  line: number;
  /** The last line of its section, subsections included. */
  endLine: number;
  depth: number;
  text: string;
  parent: Heading | null;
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

/** A document's headings and list entries, in order. Code, comments and quotes add nothing to it. */
export interface Outline {
  headings: Heading[];
  entries: ListEntry[];
}

/** Left out of the structural pass, where they cost the most. Every text then comes out as written. */
const INLINE_CONSTRUCTS = [
  "attention",
  "autolink",
  "characterEscape",
  "characterReference",
  "codeText",
  "definition",
  "hardBreakEscape",
  "htmlText",
  "labelEnd",
  "labelStartImage",
  "labelStartLink",
];
const FRONT_MATTER = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[\w-]+:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;

const lineOf = (node: Nodes): number => node.position?.start.line ?? 1;

function endLineOf(node: Nodes): number {
  // A list's own end can take in the blank lines after it.
  const last = node.type === "list" || node.type === "listItem" ? node.children.at(-1) : undefined;
  return last ? endLineOf(last) : (node.position?.end.line ?? 1);
}

function written(node: Nodes | undefined): string {
  if (node?.type !== "paragraph" && node?.type !== "heading") return "";
  return node.children.map((child) => ("value" in child ? child.value : "\n")).join("");
}

export function outlineOf(text: string): Outline {
  const body = text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
  const { headings, entries }: Outline = { headings: [], entries: [] };
  let open: Heading[] = [];

  function addHeading(node: HeadingNode): void {
    open = open.filter(({ depth }) => depth < node.depth);
    const [line, parent] = [lineOf(node), open.at(-1) ?? null];
    const heading = { line, endLine: line, depth: node.depth, text: plainText(written(node)), parent };
    headings.push(heading);
    open.push(heading);
  }

  function addEntry(node: ListItem, nested: boolean): void {
    const start = node.position?.start.offset ?? 0;
    const digits = /^\s*(\d+)[.)]/.exec(body.slice(start, start + 16))?.[1];
    const [first] = node.children;
    entries.push({
      line: lineOf(node),
      endLine: endLineOf(node),
      markdown: first?.type === "paragraph" ? written(first) : "",
      number: digits === undefined ? null : Number(digits),
      nested,
      section: open.at(-1) ?? null,
    });
  }

  function visit(node: Nodes, nested: boolean): void {
    if (node.type === "heading") addHeading(node);
    for (const item of node.type === "list" ? node.children : []) {
      addEntry(item, nested);
      for (const child of item.children) visit(child, true);
    }
    for (const heading of open) heading.endLine = endLineOf(node);
  }

  const root = fromMarkdown(body, { extensions: [{ disable: { null: INLINE_CONSTRUCTS } }] });
  for (const node of root.children) visit(node, false);
  return { headings, entries };
}
