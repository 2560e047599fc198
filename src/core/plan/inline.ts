import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { clip, oneLine } from "../text";

/** Inline parsing is superlinear, and no surface shows more of a title or an item than this. */
const LONGEST_TEXT = 400;
/** Nested emphasis and brackets cost the most, so a text with more of their signs than this ends at the last. */
const COSTLY_SIGNS = [
  { sign: /\*|(?<![^\W_])_|_(?![^\W_])/g, most: 24 },
  { sign: /\[/g, most: 8 },
  { sign: /!\[/g, most: 2 },
];
const INLINE_SYNTAX = /[\\`*_<&~]|\]\(/;

function textOf(node: Nodes): string {
  if (node.type === "image") return node.alt ?? "";
  // Other tags stay: in a plan, `Vec<String>` is far likelier than HTML.
  if (node.type === "html" && node.value.startsWith("<!--")) return "";
  if (node.type === "text") return node.value.replaceAll("~~", "");
  if ("value" in node) return node.value;
  return "children" in node ? node.children.map(textOf).join("") : "";
}

/** One line of inline Markdown as a reader sees it, without backticks, emphasis or link syntax. */
export function plainText(markdown: string): string {
  const short = clip(oneLine(markdown), LONGEST_TEXT);
  const line = COSTLY_SIGNS.reduce((text, { sign, most }) => {
    const [last, next] = [...text.matchAll(sign)].slice(most - 1);
    return last && next ? clip(text, last.index + 1) : text;
  }, short);
  // Inside a heading, a leading `1.` or `>` cannot start a block.
  return INLINE_SYNTAX.test(line) ? oneLine(textOf(fromMarkdown(`# ${line} #`))) : line;
}
