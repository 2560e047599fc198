import type { Plan } from "../plan/plan";

/** All that tells one plan from another, which is small enough to remember of many. */
export interface Gist {
  title: string;
  steps: readonly { title: string }[];
}

export const gistOf = ({ title, steps }: Plan): Gist => ({
  title,
  steps: steps.map((step) => ({ title: step.title })),
});

const spelling = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** A later text is the same plan if the title or most of the steps survive. */
export function isRevision(before: Gist, after: Gist): boolean {
  const title = spelling(before.title);
  // "Plan" is what many different plans are called.
  if (title !== "" && !/^(?:implementation)?plan$/.test(title) && title === spelling(after.title)) return true;
  const titles = new Set(after.steps.map((step) => spelling(step.title)));
  return 2 * before.steps.filter((step) => titles.has(spelling(step.title))).length > before.steps.length;
}
