import type { Outline } from "./outline";
import type { StepSource } from "./plan";
import { checkboxes, numberedCheckboxes, progressChecklist, workCheckboxes } from "./readers/checkboxes";
import { frontMatterTodos } from "./readers/frontMatterTodos";
import { boldLeads, bulletedList, namedList, numberedList } from "./readers/lists";
import { markedHeadings } from "./readers/markedHeadings";
import { headingSeries, type SeriesRank } from "./readers/numberedHeadings";
import type { FoundStep, Reader } from "./readers/reader";
import { sectionHeadings } from "./readers/sectionHeadings";
import { inDelegation } from "./sections";

/** From the shape that most plainly says "these are the steps" to the one that says it least. */
function guesses(outline: Outline): [StepSource, Reader][] {
  const series = headingSeries(outline);
  const headings = (rank: SeriesRank): [StepSource, Reader] => [
    "numbered headings",
    () => series.find((one) => one.rank === rank)?.steps ?? [],
  ];
  return [
    // The author keeps track of them.
    ["front-matter todos", frontMatterTodos],
    ["a progress checklist", progressChecklist],
    // The author counts them.
    headings("named"),
    headings("work"),
    headings("plain"),
    ["checkboxes", numberedCheckboxes],
    ["bold lead lines", boldLeads],
    ["a numbered list", namedList],
    // They are in a work section.
    ["the work section's headings", (outline) => sectionHeadings(outline, "work")],
    ["a numbered list", (outline) => numberedList(outline, "work")],
    ["checkboxes", workCheckboxes],
    // They describe the work.
    headings("approach"),
    headings("lone"),
    ["the work section's headings", (outline) => sectionHeadings(outline, "files")],
    ["the work section's headings", (outline) => sectionHeadings(outline, "approach")],
    ["a numbered list", (outline) => numberedList(outline, "approach")],
    // They are all that there is.
    ["a bulleted list", bulletedList],
    ["checkboxes", checkboxes],
    headings("sections"),
    ["a numbered list", (outline) => numberedList(outline, null)],
  ];
}

const withoutDelegation = ({ headings, entries, prose, ...rest }: Outline): Outline => ({
  ...rest,
  headings: headings.filter((heading) => !inDelegation(heading)),
  entries: entries.filter(({ section }) => !inDelegation(section)),
  prose: prose.filter(({ section }) => !inDelegation(section)),
});

/** Marked headings if there are any, else the first guess that finds a step. */
export function findSteps(outline: Outline): { source: StepSource | null; found: FoundStep[] } {
  const marked = markedHeadings(outline);
  if (marked.length > 0) return { source: "markers", found: marked };
  const rest = withoutDelegation(outline);
  for (const [source, read] of guesses(rest)) {
    const found = read(rest);
    if (found.length > 0) return { source, found };
  }
  return { source: null, found: [] };
}
