// Tells steps that share a file, or name none, apart by the text that an edit wrote.

import { memoizeByObject } from "../../base/memoize";
import type { Origin, WorkOf } from "../../session/work";
import type { IndexedStep } from "./stepIndex";

/** Reads what an edit wrote from its transcript. It gives nothing once that is gone, or if only git saw the edit. */
export type ReadWritten = (edit: WorkOf<"edit">) => string;

const LONGEST_READ = 20_000;
/** Fewer shared n-grams than a word or two would give are chance. */
const FEWEST_SHARED = 4;
/** From here on in Unicode, as in Chinese, Japanese and Korean, a character is a syllable or a word. */
const FIRST_WIDE = "\u2e80";

/** Spaces and punctuation are dropped, so `rate limit` matches `rateLimit`, and no language needs word boundaries. */
function ngramsOf(text: string): Set<string> {
  const letters = text
    .slice(0, LONGEST_READ)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
  return new Set(
    Array.from({ length: letters.length }, (_, at) =>
      letters.slice(at, at + (letters.charAt(at) < FIRST_WIDE ? 5 : 2)),
    ),
  );
}

/** For each step, the n-grams that no other step has. */
const ownNgrams = memoizeByObject((steps: readonly IndexedStep[]): string[][] => {
  const all = steps.map(({ text }) => [...ngramsOf(text)]);
  const counts = new Map<string, number>();
  for (const ngram of all.flat()) counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  return all.map((ngrams) => ngrams.filter((ngram) => counts.get(ngram) === 1));
});

/** One command may write several files, so an edit is known by its origin and its path. */
const knownShares = memoizeByObject((_steps: readonly IndexedStep[]) =>
  memoizeByObject((_origin: Origin) => new Map<string, number[]>()),
);

/** The share of each step's own text that an edit wrote. An edit is read once for each text of the plan. */
function sharesOf(edit: WorkOf<"edit">, steps: readonly IndexedStep[], read: ReadWritten): number[] {
  if (edit.origin === undefined) return [];
  const known = knownShares(steps)(edit.origin);
  if (!known.has(edit.path)) {
    const written = ngramsOf(read(edit));
    const shareOf = (own: readonly string[]): number => {
      const shared = own.filter((ngram) => written.has(ngram)).length;
      return shared < FEWEST_SHARED ? 0 : shared / own.length;
    };
    known.set(edit.path, ownNgrams(steps).map(shareOf));
  }
  return known.get(edit.path) ?? [];
}

/** How well an edit's text fits each of the rivals, from 0 to 1 for the best. It is empty if the text tells nothing. */
export function fitsAmong(
  rivals: readonly IndexedStep[],
  edit: WorkOf<"edit">,
  { steps, readWritten }: { steps: readonly IndexedStep[]; readWritten: ReadWritten },
): Map<IndexedStep, number> {
  const shares = rivals.length > 1 ? sharesOf(edit, steps, readWritten) : [];
  const best = Math.max(0, ...rivals.map(({ index }) => shares[index] ?? 0));
  return new Map(best > 0 ? rivals.map((step) => [step, (shares[step.index] ?? 0) / best]) : []);
}
