import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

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
const WINDOW_LINES = 100;

/** A top-level block or list item. Its positions leave out the `linesBefore` its window. */
export interface Block {
  node: Nodes;
  linesBefore: number;
}

/**
 * mdast's cost is quadratic in the length of a list, so it gets a window of lines at a time. The window's last block
 * may be cut short, so the next window starts with it; a block that fills a window gets a larger one.
 */
export function* blocksOf(lines: readonly string[]): Generator<Block> {
  let [start, size] = [0, WINDOW_LINES];
  while (start < lines.length) {
    const text = lines.slice(start, start + size).join("\n");
    const root = fromMarkdown(text, { extensions: [{ disable: { null: INLINE_CONSTRUCTS } }] });
    const nodes = root.children.flatMap((node): Nodes[] => (node.type === "list" ? node.children : [node]));
    const cut = start + size < lines.length ? nodes.pop() : undefined;
    for (const node of nodes) yield { node, linesBefore: start };
    const finished = cut?.position ? cut.position.start.line - 1 : size;
    [start, size] = [start + finished, finished === 0 ? size * 8 : WINDOW_LINES];
  }
}
