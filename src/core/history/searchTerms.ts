// Text → the terms that the search indexes, and what the user typed → the terms that it looks up.
import { shortSha } from "../base/text";

/** Unicode takes a stroke for a part of its letter, and not for an accent. */
const STROKED: Record<string, string> = { ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", ß: "ss", ς: "σ" };
/** Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f\u05b0-\u05bd\u064b-\u0652]/g;
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const RUNS = new RegExp(String.raw`(${UNSPACED}+)|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])+`, "gu");
/** A pull request's number, or a run of the characters of a path. */
const NAMES = /[#!]\d+\b|[\p{L}\p{M}\p{N}_./\\-]+/gu;
/** Only this many of a path's ends are indexed, so that a long run of slashes costs no more than a path. */
const PATH_DEPTH = 12;
const PLAIN_WORD = /^([A-Za-z][a-z]{0,11})[.,:]?$/;

/** Without case and accents, so that "cafe" finds "Café". */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(/[øłđħıßς]/g, (letter) => STROKED[letter] ?? letter)
    .normalize("NFC");

const pairsOf = (letters: string[]): string[] => letters.slice(1).map((letter, at) => `${letters[at]}${letter}`);

/** Nothing tells where a word ends in a script without spaces, so `split` is given its letters. */
function wordsIn(text: string, split: (letters: string[]) => string[]): string[] {
  return [...text.matchAll(RUNS)].flatMap(([run, unspaced]) => (unspaced ? split([...run]) : run));
}

/** `#12`, `src/user.ts` and `fix/login` mean more than their words do. */
function namesIn(text: string): string[] {
  return (text.match(NAMES) ?? []).flatMap((run) => {
    if (/^[#!]/.test(run)) return `#${run.slice(1)}`;
    if (!/[./\\]/.test(run)) return [];
    const name = run.replaceAll("\\", "/").replace(/^\.*\/|(?<![./])[./]+$/g, "");
    return /.[./]./.test(name) ? name : [];
  });
}

function endsOf(path: string): string[] {
  const parts = path.split("/");
  const ends = parts.slice(-PATH_DEPTH).map((_, at, last) => last.slice(at).join("/"));
  return parts.length > PATH_DEPTH ? [path, ...ends] : ends;
}

function termsOfRun(run: string): string[] {
  const plain = folded(run);
  const humps = run.match(/(?<=\p{Ll})\p{Lu}\p{Ll}+/gu) ?? [];
  return [
    ...wordsIn(plain, (letters) => [...letters, ...pairsOf(letters)]),
    ...namesIn(plain).flatMap(endsOf),
    ...humps.map(folded),
  ].filter(Boolean);
}

export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const run of text.match(/\S+/g) ?? []) {
    // Most of a text is plain words, which need none of the rules.
    const word = PLAIN_WORD.exec(run)?.[1];
    if (word) terms.push(word.toLowerCase());
    else for (const term of termsOfRun(run)) terms.push(term);
  }
  return terms;
}

/** A session may have recorded a commit by its short name. */
const shortened = (word: string): string => (/^(?=.*\d)(?=.*[a-f])[\da-f]{8,40}$/.test(word) ? shortSha(word) : word);

/** The terms that a text must have. With `keepsNames`, a path or a pull request's number is one term. */
export function queryTermsOf(query: string, keepsNames: boolean): string[] {
  const terms = folded(query)
    .split(/\s+/)
    .flatMap((typed) => {
      const [name] = keepsNames ? namesIn(typed) : [];
      const words = wordsIn(typed, (letters) => (letters.length > 1 ? pairsOf(letters) : letters));
      return name ? [name, ...words] : words.map(shortened);
    });
  return [...new Set(terms)];
}

/**
 * The ways to read a query, of which the first that finds anything counts. Sessions have their paths from the worktree's
 * root, so an absolute one loses folder after folder. A path that no session has may still be a few words.
 */
export function readingsOf(query: string): string[][] {
  const [absolute] = /(?<!\S)(?:[a-z]:|~)?[\\/]\S+/i.exec(query) ?? [];
  const shorter = absolute
    ? endsOf(absolute.replaceAll("\\", "/")).map((end) => query.replace(absolute, () => end))
    : [];
  const readings = [query, ...shorter].map((one) => queryTermsOf(one, true));
  return /[./\\]/.test(query) ? [...readings, queryTermsOf(query, false)] : readings;
}

/** Whether a term also finds the longer ones that it starts. One letter starts too many, and 12 is not 123. */
export const isPrefix = (term: string): boolean => term.length > 1 && !/^#?\d{1,6}$/.test(term);
