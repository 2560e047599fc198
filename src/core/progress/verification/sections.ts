// Where a plan says how to tell that it worked.
import type { Heading } from "../../plan/outline";
import type { Plan } from "../../plan/plan";
import { isTitle, kindOf } from "../../plan/sections";

/** From the line of its heading or tag to its last line. */
export type Section = Pick<Heading, "line" | "endLine">;

/** GSD's plans have tags in place of headings. */
export const TAG = /^<(\/?)verification>$/i;
/** `Schema validation` is something to build. */
const FEATURE = /(?<!\b(?:and|manual|automated|final|\d+)) validation$/i;
const CRITERIA = /criteria|definition of done/i;

export const holds = ({ line, endLine }: Section, at: number): boolean => line <= at && at <= endLine;

function taggedSections({ lines, fences }: Plan): Section[] {
  const sections: Section[] = [];
  let opened: number | null = null;
  for (const [index, text] of lines.entries()) {
    const tag = TAG.exec(text.trim());
    if (tag === null || fences.some((fence) => holds(fence, index + 1))) continue;
    if (tag[1] && opened !== null) sections.push({ line: opened, endLine: index + 1 });
    opened = tag[1] ? null : index + 1;
  }
  return sections;
}

/** A last step that verifies, and criteria, which mostly repeat the goals, count only if there is nothing better. */
export function verificationSections(plan: Plan): Section[] {
  const verifies = ({ text }: Heading): boolean => /verif/i.test(text);
  const isOwn = (heading: Heading): boolean => {
    if (isTitle(heading) || kindOf(heading) !== "checks" || FEATURE.test(heading.text.replace(/ [&/] /, " and ")))
      return false;
    const step = plan.steps.findLast((one) => holds(one, heading.line));
    // Under a step, `Tests` are those to write.
    return step === undefined || (step.line !== heading.line && verifies(heading));
  };
  const headings = plan.headings.filter(isOwn);
  const lastStep = plan.headings.filter(
    (heading) => heading.line === plan.steps.at(-1)?.line && kindOf(heading) === "checks" && verifies(heading),
  );
  const sections = [...taggedSections(plan), ...headings.filter(({ text }) => !CRITERIA.test(text))];
  return [sections, lastStep].find(({ length }) => length > 0) ?? headings;
}
