import { wordsOf } from "../base/text";
import type { Plan, Step } from "../plan/plan";
import { isTitle } from "../plan/sections";
import { isNamedBy } from "./evidence/files";
import { overlapOf, termsOf } from "./evidence/likeness";
import { indexSteps } from "./evidence/stepIndex";

/** All that tells one plan from another, which is small enough to remember of many. */
export interface PlanTitles {
  title: string;
  /** `body` stands for the text under the title, and is null where that is too short to tell a step by. */
  steps: readonly { title: string; body: string | null }[];
  /** The files that the steps set out to change. */
  files: readonly string[];
}

const BODY_LENGTH = { least: 20, most: 80 };

const spelling = (text: string): string => wordsOf(text).join("");

function bodyOf({ line, endLine }: Step, lines: readonly string[]): string | null {
  const body = spelling(
    lines
      .slice(line, endLine)
      .join(" ")
      .slice(0, 4 * BODY_LENGTH.most),
  );
  return body.length < BODY_LENGTH.least ? null : body.slice(0, BODY_LENGTH.most);
}

/** Comparing each step or file with each is for plans of an ordinary size. */
const MOST_COMPARED = 200;

export function titlesOf(plan: Plan): PlanTitles {
  const { title, titleLine, headings, steps, lines } = plan;
  return {
    // Many different plans open with `# Context`.
    title: headings.some((one) => one.line === titleLine && one.depth === 1 && !isTitle(one)) ? "" : title,
    steps: steps.map((step) => ({ title: step.title, body: bodyOf(step, lines) })),
    files: [...new Set(indexSteps(plan).flatMap(({ files }) => files))].slice(0, MOST_COMPARED),
  };
}

/** Two plans may well share a few files, such as the list of routes. */
function changesOtherFiles({ files: ours }: PlanTitles, { files: theirs }: PlanTitles): boolean {
  const shared = ours.filter((name) => theirs.some((other) => isNamedBy(name, other)));
  return 2 * shared.length < Math.min(ours.length, theirs.length);
}

/** A later text is the same plan if the title survives, or most of the steps do, perhaps in other words, with their files. */
export function isRevision(before: PlanTitles, after: PlanTitles): boolean {
  const title = spelling(before.title);
  // "Plan" is what many different plans are called.
  if (title !== "" && !/^(?:implementation)?plan$/.test(title) && title === spelling(after.title)) return true;
  if (changesOtherFiles(before, after)) return false;
  const titles = new Set(after.steps.map((step) => spelling(step.title)));
  const bodies = new Set(after.steps.flatMap(({ body }) => body ?? []));
  const terms = after.steps.slice(0, MOST_COMPARED).map((step) => termsOf(step.title));
  const survivors = before.steps.filter((step, index) => {
    if (titles.has(spelling(step.title)) || bodies.has(step.body ?? "")) return true;
    const ours = termsOf(step.title);
    return index < MOST_COMPARED && terms.some((theirs) => overlapOf(ours, theirs) >= 1 / 2);
  }).length;
  // Two plans may well share one step, such as their tests.
  return 2 * survivors > before.steps.length || (survivors > 1 && 2 * survivors === before.steps.length);
}

const outlineOf = ({ title, steps }: PlanTitles): string =>
  [title, ...steps.map((step) => step.title)].map(spelling).join("\n");

/** With no file or session to tie two texts together, all their titles have to agree. */
export const isCopy = (original: PlanTitles, other: PlanTitles): boolean =>
  original.steps.length > 0 && outlineOf(original) === outlineOf(other) && !changesOtherFiles(original, other);
