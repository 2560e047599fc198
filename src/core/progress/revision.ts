import type { Plan } from "../plan/plan";
import { isTitle } from "../plan/sections";
import { wordsOf } from "../text";

/** All that tells one plan from another, which is small enough to remember of many. */
export interface PlanTitles {
  title: string;
  steps: readonly { title: string }[];
}

export const titlesOf = ({ title, titleLine, headings, steps }: Plan): PlanTitles => ({
  // Many different plans open with `# Context`.
  title: headings.some((one) => one.line === titleLine && one.depth === 1 && !isTitle(one)) ? "" : title,
  steps: steps.map((step) => ({ title: step.title })),
});

const spelling = (title: string): string => wordsOf(title).join("");

/** A later text is the same plan if the title or most of the steps survive. */
export function isRevision(before: PlanTitles, after: PlanTitles): boolean {
  const title = spelling(before.title);
  // "Plan" is what many different plans are called.
  if (title !== "" && !/^(?:implementation)?plan$/.test(title) && title === spelling(after.title)) return true;
  const titles = new Set(after.steps.map((step) => spelling(step.title)));
  return 2 * before.steps.filter((step) => titles.has(spelling(step.title))).length > before.steps.length;
}
