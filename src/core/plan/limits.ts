const LIST_AND_QUOTE_SIGNS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t]))+/;

/** Past these, mdast's cost grows so fast that one file would freeze the editor. */
const LIMITS: { refusal: string; exceeded(text: string): boolean }[] = [
  { refusal: "it is over 256 KiB", exceeded: (text) => new TextEncoder().encode(text).length > 256 * 1024 },
  { refusal: "it has over 10,000 lines", exceeded: (text) => text.trimEnd().split("\n").length > 10_000 },
  {
    refusal: "its lists or quotes are nested over 200 columns deep",
    exceeded: (text) => text.split("\n").some((line) => (LIST_AND_QUOTE_SIGNS.exec(line)?.[0].length ?? 0) > 200),
  },
];

/** Why a text will not be parsed, or null if it will. */
export const refusalOf = (text: string): string | null =>
  LIMITS.find(({ exceeded }) => exceeded(text))?.refusal ?? null;
