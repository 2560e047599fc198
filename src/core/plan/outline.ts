import type { Heading as HeadingNode, ListItem, Nodes } from "mdast";
import { blocksOf } from "./blocks";
import { withoutInnerFences } from "./fences";
import { plainText } from "./inline";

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

/** A document's headings, list entries and prose, in order. Code and comments add nothing to it, and quotes only passages. */
export interface Outline {
  /** From the document's first line, so that its lines are the document's. Empty when there is none. */
  frontMatter: string;
  headings: Heading[];
  entries: ListEntry[];
  prose: TextLine[];
  /** Every paragraph and heading, however deep and in quotes too, for the links in them. */
  passages: Passage[];
}

const FRONT_MATTER = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[\w-]+:)[\s\S]*?\n(?:---|\.\.\.)[ \t]*(?=\n|$)/;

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
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const lines = withoutInnerFences((frontMatter.replace(/[^\n]/g, "") + text.slice(frontMatter.length)).split("\n"));
  const outline: Outline = { frontMatter, headings: [], entries: [], prose: [], passages: [] };
  let open: Heading[] = [];

  function addHeading(node: HeadingNode, line: number): void {
    const { depth } = node;
    open = open.filter((heading) => heading.depth < depth);
    const markdown = written(node);
    const heading = { line, endLine: line, depth, text: plainText(markdown), markdown, parent: open.at(-1) ?? null };
    outline.headings.push(heading);
    open.push(heading);
  }

  function addEntry(node: ListItem, place: Pick<ListEntry, "line" | "endLine" | "nested">): void {
    const digits = /^\s*(\d+)[.)]/.exec(lines[place.line - 1]?.slice((node.position?.start.column ?? 1) - 1) ?? "");
    const [first] = node.children;
    outline.entries.push({
      ...place,
      markdown: first?.type === "paragraph" ? written(first) : "",
      number: digits ? Number(digits[1]) : null,
      section: open.at(-1) ?? null,
    });
  }

  function addProse(paragraph: string, line: number): void {
    for (const [index, markdown] of paragraph.split("\n").entries()) {
      outline.prose.push({ line: line + index, markdown, section: open.at(-1) ?? null });
    }
  }

  function visit(node: Nodes, linesBefore: number, nested: boolean): void {
    const [line, endLine] = [linesBefore + (node.position?.start.line ?? 1), linesBefore + endLineOf(node)];
    if (node.type === "heading") addHeading(node, line);
    if (node.type === "paragraph" && !nested) addProse(written(node), line);
    if (node.type === "listItem") addEntry(node, { line, endLine, nested });
    if (node.type === "list" || node.type === "listItem") {
      for (const child of node.children) visit(child, linesBefore, true);
    }
    for (const heading of open) heading.endLine = endLine;
  }

  function addPassages(node: Nodes, linesBefore: number): void {
    const markdown = written(node);
    if (markdown !== "") outline.passages.push({ line: linesBefore + (node.position?.start.line ?? 1), markdown });
    else if ("children" in node) for (const child of node.children) addPassages(child, linesBefore);
  }

  for (const { node, linesBefore } of blocksOf(lines)) {
    visit(node, linesBefore, false);
    addPassages(node, linesBefore);
  }
  return outline;
}

/** A section and those around it, from the inside out. */
export const enclosing = (section: Heading | null): Heading[] =>
  section === null ? [] : [section, ...enclosing(section.parent)];
