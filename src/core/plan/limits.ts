const LEADING_SIGNS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t]))+/;

/** What comes before the text in `  > - 1. text`. */
const leadOf = (line: string): string => LEADING_SIGNS.exec(line)?.[0] ?? "";
const signsOn = (line: string): number => leadOf(line).match(/[>*+.)-]/g)?.length ?? 0;

export const OVERSIZE = "it is over 256 KiB";

/**
 * An open plan is parsed on the editor's thread, which a file past these could hold for seconds. The largest of 79
 * public plans have about 38,000 characters, 1,000 lines and 220 signs.
 */
const LIMITS: { refusal: string; exceeded(text: string): boolean }[] = [
  { refusal: OVERSIZE, exceeded: (text) => new TextEncoder().encode(text).length > 256 * 1024 },
  { refusal: "it has over 5,000 lines", exceeded: (text) => text.trimEnd().split("\n").length > 5000 },
  {
    refusal: "its lists or quotes nest over 100 columns deep",
    exceeded: (text) => text.split("\n").some((line) => leadOf(line).replaceAll("\t", "    ").length > 100),
  },
  {
    refusal: "it has over 2,500 list and quote signs",
    exceeded: (text) => text.split("\n").reduce((sum, line) => sum + signsOn(line), 0) > 2500,
  },
];

/** Why a text will not be parsed, or null if it will. */
export const refusalOf = (text: string): string | null =>
  LIMITS.find(({ exceeded }) => exceeded(text))?.refusal ?? null;
