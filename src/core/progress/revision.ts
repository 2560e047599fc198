import type { Plan } from "../plan/plan";

const spelling = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** A later text is the same plan if the title or most of the steps survive. */
export function isRevision(before: Plan, after: Plan): boolean {
  const title = spelling(before.title);
  // "Plan" is what many different plans are called.
  if (title !== "" && !/^(?:implementation)?plan$/.test(title) && title === spelling(after.title)) return true;
  const titles = new Set(after.steps.map((step) => spelling(step.title)));
  return 2 * before.steps.filter((step) => titles.has(spelling(step.title))).length > before.steps.length;
}
