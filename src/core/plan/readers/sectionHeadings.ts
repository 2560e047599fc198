import type { Outline } from "../outline";
import { firstWithParts, isProse, isTitle, kindOf, kindWithin, type SectionKind } from "../sections";
import { type FoundStep, headingStep } from "./reader";

/** The subheadings of the first section of a kind that has several, and no numbered list of its own. */
export function sectionHeadings({ headings, entries }: Outline, kind: SectionKind): FoundStep[] {
  const listed = new Set(
    entries.filter(({ number, nested }) => number !== null && !nested).map(({ section }) => section),
  );
  const parts = headings.filter((heading) => {
    const { parent } = heading;
    if (parent === null || isTitle(parent) || kindOf(parent) !== kind || listed.has(parent)) return false;
    // `Tests` among the changes is one of them.
    const isAside = isProse(kindOf(heading)) && !/^tests?\b/i.test(heading.text);
    return !isAside && kindOf(heading) !== "files" && !isProse(kindWithin(parent.parent));
  });
  return firstWithParts(parts, ({ parent }) => parent).map(headingStep);
}
