import { ordinalOf, seriesWord } from "../label";
import { enclosing, type Heading, type ListEntry, type Outline } from "../outline";
import { isProse, isTitle, kindOf, kindWithin } from "../sections";
import { headingSeries } from "./headings";
import { entryStep } from "./lists";
import { type FoundStep, headingStep } from "./reader";

const isBox = ({ box, nested }: ListEntry): boolean => !nested && box !== null;

/** An ExecPlan's `Progress`, or another checklist that the author keeps for the whole plan. */
export function progressChecklist({ entries }: Outline): FoundStep[] {
  const tracks = ({ section }: ListEntry): boolean => {
    const outermost = enclosing(section).findLast((heading) => !isTitle(heading));
    return outermost !== undefined && kindOf(outermost) === "progress" && headingStep(outermost).label === "";
  };
  const boxes = entries.filter((entry) => isBox(entry) && tracks(entry));
  return boxes.length > 1 ? boxes.map(entryStep) : [];
}

/** Checkboxes numbered `1.` or `T001`. A `1.1` that follows `1` is its item, indented or not. */
export function numberedCheckboxes({ entries }: Outline): FoundStep[] {
  const boxes = entries.filter(isBox).map((entry) => ({ step: entryStep(entry), kind: kindWithin(entry.section) }));
  const first = boxes.find(({ step, kind }) => step.label !== "" && !isProse(kind));
  if (first === undefined) return [];
  const steps: FoundStep[] = [];
  for (const { step, kind } of boxes) {
    if (step.label === "" || seriesWord(step.label) !== seriesWord(first.step.label)) continue;
    const last = steps.at(-1);
    // Under `Testing`, only boxes that count on are of the series.
    const belongs = !isProse(kind) || step.label.includes(".") || (last && ordinalOf(step.label) !== 1);
    if (last && step.label.startsWith(`${last.label}.`)) last.endLine = step.endLine;
    else if (belongs) steps.push({ ...step });
  }
  // A few numbers among many plain boxes make no series.
  const plain = boxes.filter(({ step, kind }) => step.label === "" && !isProse(kind));
  return steps.length > Math.max(1, plain.length) ? steps : [];
}

/** The checkboxes of the work sections. */
export const workCheckboxes = ({ entries }: Outline): FoundStep[] =>
  entries.some((entry) => isBox(entry) && kindWithin(entry.section) === "work") ? checkboxes({ entries }) : [];

/** The checkboxes outside prose. In a file that is all checklists, those under `Testing` are work too. */
export function checkboxes({ entries }: Pick<Outline, "entries">): FoundStep[] {
  const allBoxes = entries.every((entry) => entry.nested || isBox(entry));
  const isWork = ({ section }: ListEntry): boolean =>
    !isProse(kindWithin(section)) || (allBoxes && /test|validation/i.test(section?.text ?? ""));
  const boxes = entries.filter(isBox);
  return boxes.some(({ section }) => !isProse(kindWithin(section))) ? boxes.filter(isWork).map(entryStep) : [];
}

const inTasks = (section: Heading | null): boolean =>
  enclosing(section).some(({ text }) => /^tasks ?(?:\/|&|and) ?sub-?tasks$/i.test(text));

/** A BMAD story keeps all its work, a review's follow-ups too, under `Tasks / Subtasks`. The rest is notes. */
export function storyTasks(outline: Outline): FoundStep[] {
  const boxes = outline.entries.filter((entry) => isBox(entry) && inTasks(entry.section));
  if (boxes.length === 0) return [];
  const [series] = headingSeries({ ...outline, headings: outline.headings.filter(inTasks) });
  const tasks = series?.steps ?? [];
  const others = boxes.filter(({ line }) => !tasks.some((task) => task.line < line && line <= task.endLine));
  return [...tasks, ...others.map(entryStep)].sort((a, b) => a.line - b.line);
}
