import MarkdownIt, { type MarkdownIt as Parser, type Token } from "markdown-it";

/** Enough for the deepest text within `limits.ts`. Past it, the parser would drop the rest of the document. */
const DEEPEST = 110;

let parser: Parser | undefined;

function commonMark(): Parser {
  if (parser) return parser;
  // `[x]: Title` is a step, and no link's definition.
  parser = new MarkdownIt("commonmark", { maxNesting: DEEPEST }).disable("reference");
  // Nothing is rendered, so a link is a link whatever its target.
  parser.validateLink = () => true;
  parser.normalizeLink = parser.normalizeLinkText = (target) => target;
  return parser;
}

/** The structure of a document with line feeds. Every text is left as written. */
export function blockTokens(text: string): Token[] {
  const tokens: Token[] = [];
  commonMark().block.parse(text, commonMark(), {}, tokens);
  return tokens;
}

export const inlineTokens = (line: string): Token[] => commonMark().parseInline(line, {})[0]?.children ?? [];
