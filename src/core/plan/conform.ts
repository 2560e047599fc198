import { pullLabel } from "../pulls/reference";
import { applyEdits, insertBefore, type LineEdit } from "./edits";
import { BRACKETS, escaped, redraw, retext, stepText, writtenTitle } from "./headingText";
import { plainText } from "./inline";
import type { Heading } from "./outline";
import { parsePlan } from "./parse";
import type { Plan, Step } from "./plan";
import { STATUSES, splitMarker } from "./statuses";

interface StepHeading {
  step: Step;
  heading: Heading;
}

/** Empty unless every step is a heading. */
export function stepHeadings({ steps, headings }: Plan): StepHeading[] {
  const byLine = new Map(headings.map((heading) => [heading.line, heading]));
  const found = steps.flatMap((step) => {
    const heading = byLine.get(step.line);
    return heading ? [{ step, heading }] : [];
  });
  return found.length === steps.length ? found : [];
}

/** Labels stay if they tell the steps apart, since prose refers to them. */
export function distinctLabels(steps: readonly Step[]): string[] {
  const labels = steps.map(({ label }) => label);
  const distinct = new Set(labels.filter(Boolean).map((label) => label.toLowerCase()));
  if (distinct.size === steps.length) return labels;
  const word = labels.map((label) => /^(\D*)\d+$/.exec(label)?.[1]).find((found) => found !== undefined) ?? "WP";
  return steps.map((_, index) => `${word}${index + 1}`);
}

/** The shallowest, so that no step loses its subsections, but never the title's. */
export const commonDepth = (found: readonly StepHeading[]): number =>
  Math.max(2, Math.min(...found.map(({ heading }) => heading.depth)));

function marked(plan: Plan, { step, heading }: StepHeading): LineEdit[] {
  const { status } = splitMarker(heading.text);
  if (status === step.status) return [];
  const marker = STATUSES[step.status].marker;
  return [retext(plan, step.line, (text) => (status === null ? `${marker} ${text}` : text.replace(BRACKETS, marker)))];
}

function rewritten(plan: Plan, found: readonly StepHeading[]): LineEdit[] {
  const [labels, depth] = [distinctLabels(plan.steps), commonDepth(found)];
  return found.flatMap(({ step, heading }, index) => {
    const label = labels[index] ?? "";
    if (label === step.label && depth === heading.depth) return marked(plan, { step, heading });
    return redraw(plan, step.line, depth, (text) => stepText({ ...step, label }, writtenTitle(text, step)));
  });
}

function stepLines(step: Step): string[] {
  const items = step.items.map(
    ({ checked, text }) => `- [${checked ? "x" : " "}] ${plainText(text) === text ? text : escaped(text)}`,
  );
  const pulls = step.pulls.map((mention) =>
    mention.kind === "url" ? `- PR: ${mention.pull.url}` : `- PR: ${mention.repository ?? ""}${pullLabel(mention)}`,
  );
  const body = [...items, ...pulls];
  return [`### ${stepText(step)}`, "", ...(body.length > 0 ? [...body, ""] : [])];
}

/** The new headings go where a section ends, or the last of them would take in the text that follows. */
function stepsSection(plan: Plan, steps: readonly Step[]): LineEdit[] {
  const { lines, headings, titleLine } = plan;
  const sections = headings.filter(({ depth, line }) => depth <= 2 && line > (titleLine ?? 0));
  const [first = 1, last = 1] = [steps[0]?.line, steps.at(-1)?.line];
  const end = lines.at(-1) === "" ? lines.length : lines.length + 1;
  const sectionAt = (line: number): LineEdit[] => {
    const before = sections.findLast((section) => section.line < line);
    const opening = before?.depth === 2 && /^steps$/i.test(before.text) ? [] : ["## Steps", ""];
    const gap = lines[line - 2]?.trim() ? [""] : [];
    return [
      insertBefore(line, ...gap, ...opening, ...steps.flatMap(stepLines).slice(0, line === end ? -1 : undefined)),
    ];
  };
  // A fence or a comment that is never closed would swallow a section at the end.
  const isRead = (edits: LineEdit[]): boolean => parsePlan(applyEdits(lines.join("\n"), edits)).source === "markers";
  const places = [
    sections.find(({ line }) => line > last)?.line ?? end,
    ...sections.slice(0, 1).map(({ line }) => line),
    first,
  ];
  return places.map(sectionAt).find(isRead) ?? [];
}

/** The edits that give each step a marked heading with its status. Without `rewrite` they only add. */
export function conform(plan: Plan, { rewrite }: { rewrite: boolean }): LineEdit[] {
  if (plan.steps.length === 0) return [];
  const found = stepHeadings(plan);
  if (found.length > 0) return rewrite ? rewritten(plan, found) : found.flatMap((one) => marked(plan, one));
  const labels = rewrite ? distinctLabels(plan.steps) : [];
  return stepsSection(
    plan,
    plan.steps.map((step, index) => ({ ...step, label: labels[index] ?? step.label })),
  );
}

/** What it means that `conform` has no edits: why there can be none, or null if none is needed. */
export function conformObstacle({ source, refusal, steps }: Plan): string | null {
  if (source === "markers") return null;
  return refusal ?? (steps.length === 0 ? "it has no steps" : "it would be past the parser's limits");
}
