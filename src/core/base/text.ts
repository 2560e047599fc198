// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the sequences to remove
const ESCAPE_SEQUENCES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
/** Control characters but for line feed and tab, and the marks that reorder text. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

export const stripControls = (text: string): string => text.replace(ESCAPE_SEQUENCES, "").replace(CONTROLS, "");

export const oneLine = (text: string): string => stripControls(text).replace(/\s+/g, " ").trim();

/** Cuts a text to at most `limit` UTF-16 units, never inside a surrogate pair. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export const shortSha = (sha: string): string => sha.slice(0, 7);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** In lower case. Some scripts write their vowels as marks, which are part of a word. */
export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Drops the tagged blocks at the start of a text, up to one that is never closed. `opening` captures a tag's name. */
export function withoutLeadingBlocks(text: string, opening: RegExp): string {
  let rest = text.trimStart();
  for (let tag = opening.exec(rest)?.[1]; tag !== undefined; tag = opening.exec(rest)?.[1]) {
    const end = rest.indexOf(`</${tag}>`);
    if (end === -1) break;
    rest = rest.slice(end + tag.length + 3).trimStart();
  }
  return rest;
}
