import type { Token } from "markdown-it";
import { clip, oneLine } from "../text";
import { inlineTokens } from "./tokens";

/** No surface shows more of a title or an item than this. */
const LONGEST_TEXT = 400;
const INLINE_SYNTAX = /[\\`*_<&~]|\]\(/;

function textOf({ type, content, children }: Token): string {
  if (type === "image") return children?.map(textOf).join("") ?? "";
  // Other tags stay: in a plan, `Vec<String>` is far likelier than HTML.
  if (type === "html_inline" && content.startsWith("<!--")) return "";
  return type === "text" ? content.replaceAll("~~", "") : content;
}

/** One line of inline Markdown as a reader sees it, without backticks, emphasis or link syntax. */
export function plainText(markdown: string): string {
  const line = clip(oneLine(markdown), LONGEST_TEXT);
  return INLINE_SYNTAX.test(line) ? oneLine(inlineTokens(line).map(textOf).join("")) : line;
}
