import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { memoizeRecent } from "../base/memoize";
import { excerpt } from "../base/secrets";
import { oneLine } from "../base/text";

/** No surface shows more of a title or an item than this. */
const LONGEST_TEXT = 400;
const LINES_CACHED = 2000;
const INLINE_SYNTAX = /[\\`*_<&~]|\]\(/;

/** Nested emphasis and brackets take superlinear time. On a line with more of their signs, they stay as written. */
const COSTLY_CONSTRUCTS = [
  { names: ["attention"], sign: /\*+|(?<![^\W_])_|_(?![^\W_])/g, most: 24 },
  { names: ["labelStartImage", "labelStartLink", "labelEnd"], sign: /\[|!(?=\[)/g, most: 12 },
];

function textOf(node: Nodes): string {
  if (node.type === "image") return node.alt ?? "";
  // Other tags stay: in a plan, `Vec<String>` is far likelier than HTML.
  if (node.type === "html" && node.value.startsWith("<!--")) return "";
  if (node.type === "text") return node.value.replaceAll("~~", "");
  if ("value" in node) return node.value;
  return "children" in node ? node.children.map(textOf).join("") : "";
}

const parseLine = memoizeRecent((line: string): string => {
  const costly = COSTLY_CONSTRUCTS.filter(({ sign, most }) => (line.match(sign)?.length ?? 0) > most);
  const extensions = [{ disable: { null: costly.flatMap(({ names }) => names) } }];
  // Inside a heading, a leading `1.` or `>` cannot start a block.
  return oneLine(textOf(fromMarkdown(`# ${line} #`, { extensions })));
}, LINES_CACHED);

/** One line of inline Markdown as a reader sees it, without backticks, emphasis or link syntax. */
export function plainText(markdown: string): string {
  const whole = oneLine(markdown);
  const line = whole.length > LONGEST_TEXT ? excerpt(whole, LONGEST_TEXT) : whole;
  return INLINE_SYNTAX.test(line) ? parseLine(line) : line;
}
