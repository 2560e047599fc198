// How much a few words, such as a task's title, have in common with each step.

const COMMON = new Set(
  (
    "a an and are as at be by for from in into is it its of on or that the this to with all also so no not " +
    "now let me next then need will ll we good first add update create new use fix make change modify implement file"
  ).split(" "),
);

export const withoutSuffix = (word: string): string =>
  word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, "") : word;

/** A name in camel or snake case counts both whole and by its parts. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const word of new Set(text.match(/[\p{L}\p{N}_]{2,}/gu))) {
    const isCompound = word.includes("_") || word.toLowerCase().slice(1) !== word.slice(1);
    for (const part of isCompound ? [word, ...word.split(/_|(?<=\p{Ll})(?=\p{Lu})/u)] : [word]) {
      const term = part.toLowerCase();
      if (term.length > 1 && !COMMON.has(term) && Number.isNaN(Number(term))) terms.add(withoutSuffix(term));
    }
  }
  return terms;
}

/** The share of their words that two texts have in common. */
export const overlapOf = (ours: ReadonlySet<string>, theirs: ReadonlySet<string>): number =>
  (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size || 1);

export interface Wording {
  title: ReadonlySet<string>;
  body: ReadonlySet<string>;
}

/** A term in a step's body says less of it than one in its title. */
const BODY_WEIGHT = 0.4;

/** For each step, the terms that it shares with the text. A term that several steps have is divided among them. */
export function likenesses(terms: ReadonlySet<string>, steps: readonly Wording[]): number[] {
  const scores = steps.map(() => 0);
  for (const term of terms) {
    const weights = steps.map(({ title, body }): number => (title.has(term) ? 1 : body.has(term) ? BODY_WEIGHT : 0));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    if (total === 0) continue;
    for (const [index, weight] of weights.entries()) scores[index] = (scores[index] ?? 0) + weight ** 2 / total;
  }
  return scores;
}

const shareIn = (terms: ReadonlySet<string>, ...others: ReadonlySet<string>[]): number =>
  [...terms].filter((term) => others.some((other) => other.has(term))).length / (terms.size || 1);

/** The step that a title restates: it has half of the step's title, or little that the step does not say. */
export function restated<Step extends Wording>(title: string, steps: readonly Step[]): Step | undefined {
  const terms = termsOf(title);
  const scores = likenesses(terms, steps);
  const [best, second] = steps
    .map((step, index) => ({ step, score: scores[index] ?? 0 }))
    .filter(({ step }) => shareIn(step.title, terms) >= 0.5 || shareIn(terms, step.title, step.body) >= 0.7)
    .sort((a, b) => b.score - a.score);
  return best && best.score >= 0.5 && best.score > (second?.score ?? 0) ? best.step : undefined;
}
