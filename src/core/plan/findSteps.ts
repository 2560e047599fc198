import { plainText } from "./inline";
import { seriesWord, splitLabel } from "./label";
import type { Outline } from "./outline";
import type { StepSource } from "./plan";
import { checkboxes, numberedCheckboxes, progressChecklist, storyTasks, workCheckboxes } from "./readers/checkboxes";
import { frontMatterTodos, tableRows, taskBlocks } from "./readers/embedded";
import { headingSeries, markedHeadings, type Series, type SeriesRank, sectionHeadings } from "./readers/headings";
import { boldLeads, bulletedList, namedList, numberedList } from "./readers/lists";
import type { FoundStep, Reader } from "./readers/reader";
import { inDelegation, isReport } from "./sections";
import { splitBox } from "./statuses";

/** From the shape that most plainly says "these are the steps" to the one that says it least. */
function guesses(outline: Outline, series: readonly Series[]): [StepSource, Reader][] {
  const headings = (rank: SeriesRank): [StepSource, Reader] => [
    "numbered headings",
    () => series.find((one) => one.rank === rank)?.steps ?? [],
  ];
  const unlessReport = (...weak: [StepSource, Reader][]): typeof weak => (isReport(outline.headings) ? [] : weak);
  return [
    // The author keeps track of them.
    ["front-matter todos", frontMatterTodos],
    ["task blocks", taskBlocks],
    ["checkboxes", storyTasks],
    ["a progress checklist", progressChecklist],
    // The author counts them.
    headings("named"),
    headings("work"),
    ...unlessReport(headings("plain")),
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
    ["a table", tableRows],
    ...unlessReport(headings("sections"), ["a numbered list", (outline) => numberedList(outline, null)]),
  ];
}

/** Leaves out the sections that repeat the steps: Delegation, and a roadmap's list of milestones above its phases. */
function withoutRepeats({ headings, entries, prose, ...rest }: Outline): Outline {
  const milestones = headings.find(({ text }) => /^milestones$/i.test(text));
  const phaseLines = [
    ...headings.filter(({ text }) => /^phases$/i.test(text)),
    ...entries.filter(
      ({ box, section, markdown }) =>
        box !== null &&
        section !== milestones &&
        seriesWord(splitLabel(splitBox(plainText(markdown)).rest).label) === "phase",
    ),
  ].map(({ line }) => line);
  const repeated = phaseLines.some((line) => milestones && line > milestones.line) ? milestones : undefined;
  return {
    ...rest,
    headings: headings.filter((heading) => !inDelegation(heading) && heading.parent !== repeated),
    entries: entries.filter(({ section }) => !inDelegation(section) && section !== repeated),
    prose: prose.filter(({ section }) => !inDelegation(section) && section !== repeated),
  };
}

const holdsAll = ({ line, endLine }: FoundStep, steps: readonly FoundStep[]): boolean =>
  steps.every((step) => line < step.line && step.line <= endLine);

/** Marked headings if there are any, else the first guess that finds a step. */
export function findSteps(outline: Outline): { source: StepSource | null; found: FoundStep[] } {
  const marked = markedHeadings(outline);
  if (marked.length > 0) return { source: "markers", found: marked };
  const rest = withoutRepeats(outline);
  const series = headingSeries(rest);
  for (const [source, read] of guesses(rest, series)) {
    const found = read(rest);
    if (found.length === 0) continue;
    // The changes under `Bug 2` leave out `Bug 1`.
    const around = series.find(({ rank, steps }) => rank === "approach" && steps.some((one) => holdsAll(one, found)));
    return around && source !== "numbered headings"
      ? { source: "numbered headings", found: around.steps }
      : { source, found };
  }
  return { source: null, found: [] };
}
