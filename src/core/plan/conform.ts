import { pullLabel } from "../pulls/reference";
import { applyEdits, insertBefore, type LineEdit } from "./edits";
import { BRACKETS, headingWith, relabel, retext, stepText, withoutLabel } from "./headingText";
import { type Heading, outlineOf } from "./outline";
import { parsePlan } from "./parse";
import type { Plan, Step } from "./plan";
import { STATUSES, splitMarker } from "./statuses";

// Turns steps that are list entries or bold lines into marked headings where they stand, so that nothing is copied.

const LIST_SIGN = /^[ \t]*(?:[-*+]|\d+[.)])[ \t]+/;
/** With Kiro's star for an optional task, or an ExecPlan's time stamp. */
const BOX = /^\\?\[.\\?\](?!\()(\*(?= ))? *(\(\d{4}-\d\d-\d\d[^)]*\) )?/;
const BOLD_LEAD = /^\*\*([^*]+)\*\*(?:\s*(?:[:–—]|- ))?\s*/;

/** The paragraph that names a step. */
interface Opening {
  step: Step;
  markdown: string;
  section: Heading | null;
  /** How far the rest of the step is indented. */
  indent: number;
}

function openingsOf({ lines, steps }: Plan): Opening[] {
  const { entries, prose } = outlineOf(lines.join("\n"));
  const byLine = new Map([...prose, ...entries].map((one) => [one.line, one]));
  return steps.flatMap((step) => {
    const found = byLine.get(step.line);
    const indent = LIST_SIGN.exec(lines[step.line - 1] ?? "")?.[0].length ?? 0;
    const isNamed = found !== undefined && (indent > 0 || found.markdown.startsWith("**"));
    return isNamed ? { step, markdown: found.markdown, section: found.section, indent } : [];
  });
}

/** Splits a paragraph into a heading's text and the rest. A paragraph that no heading can hold stays whole below it. */
function splitOpening({ step, markdown }: Opening, label: string): { heading: string; rest: string } {
  const [box = "", star, stamp = ""] = BOX.exec(markdown) ?? [];
  const text = markdown.slice(box.length);
  const [lead = "", bold = ""] = BOLD_LEAD.exec(text) ?? [];
  const headingOf = (name: string): string | undefined =>
    headingWith({ ...step, label }, withoutLabel(name.replace(/\n[ \t]*/g, " "), step.label).replace(/[:.]$/, ""));
  const ways = [
    { heading: lead === "" ? undefined : headingOf(bold), rest: text.slice(lead.length) },
    { heading: headingOf(text), rest: "" },
  ];
  const { heading = stepText({ ...step, label }), rest = text } = ways.find((way) => way.heading !== undefined) ?? {};
  return { heading, rest: `${star ? "Optional. " : ""}${stamp}${rest}`.trimEnd() };
}

function headingEdit({ lines }: Plan, opening: Opening, label: string, depth: number): LineEdit {
  const { step, markdown, indent } = opening;
  const { heading, rest } = splitOpening(opening, label);
  const indentation = new RegExp(`^(?: {0,3}\\t| {0,${indent}})`);
  const below = lines.slice(step.line - 1 + markdown.split("\n").length, step.endLine);
  const body = [
    ...(rest === "" ? [] : rest.split("\n").map((line) => line.trimStart())),
    ...below.map((line) => (indent === 0 ? line : line.replace(indentation, ""))),
  ];
  const gap = (neighbour: string | undefined): string[] => (neighbour?.trim() ? [""] : []);
  return {
    line: step.line,
    remove: markdown.split("\n").length + below.length,
    insert: [...gap(lines[step.line - 2]), `${"#".repeat(depth)} ${heading}`, ...gap(body[0]), ...body],
  };
}

/** Empty unless every step is a list entry or a bold line. The headings go below the deepest section that has a step. */
function listHeadings(plan: Plan, labels: readonly string[]): LineEdit[] {
  const openings = openingsOf(plan);
  if (openings.length < plan.steps.length) return [];
  const deepest = openings.reduce((depth, { section }) => Math.max(depth, section?.depth ?? 0), 2);
  return openings.map((opening, index) => headingEdit(plan, opening, labels[index] ?? "", Math.min(6, deepest + 1)));
}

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

/** Steps are brought to the shallowest of their depths, so that no step loses its subsections, but never to the title's. */
export const commonDepth = (found: readonly StepHeading[]): number =>
  Math.max(2, Math.min(...found.map(({ heading }) => heading.depth)));

function marked(plan: Plan, { step, heading }: StepHeading): LineEdit[] {
  const { status } = splitMarker(heading.text);
  if (status === step.status) return [];
  const marker = STATUSES[step.status].marker;
  return [retext(plan, step.line, (text) => (status === null ? `${marker} ${text}` : text.replace(BRACKETS, marker)))];
}

function rewritten(plan: Plan, found: readonly StepHeading[], labels: readonly string[]): LineEdit[] {
  const depth = commonDepth(found);
  return found.flatMap(({ step, heading }, index) => {
    const label = labels[index] ?? "";
    if (label === step.label && depth === heading.depth) return marked(plan, { step, heading });
    return relabel(plan, step, label, depth);
  });
}

function stepLines(step: Step): string[] {
  const pulls = step.pulls.map((mention) =>
    mention.kind === "url" ? `- PR: ${mention.pull.url}` : `- PR: ${mention.repository ?? ""}${pullLabel(mention)}`,
  );
  return [`### ${stepText(step)}`, "", ...(pulls.length > 0 ? [...pulls, ""] : [])];
}

function readsAsMarked({ lines, steps }: Plan, edits: readonly LineEdit[]): boolean {
  const after = parsePlan(applyEdits(lines.join("\n"), edits));
  return after.source === "markers" && after.steps.length === steps.length;
}

/** A new section for steps that cannot become headings, as in front matter. It goes between sections, to take in no text. */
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
  const places = [
    sections.find(({ line }) => line > last)?.line ?? end,
    ...sections.slice(0, 1).map(({ line }) => line),
    first,
  ];
  return places.map(sectionAt).find((edits) => readsAsMarked(plan, edits)) ?? [];
}

/** A section of new headings would leave the steps' checkboxes behind, under no step. */
const hasItems = (steps: readonly Step[]): boolean => steps.some(({ items }) => items.length > 0);

function newHeadings(plan: Plan, labels: readonly string[]): LineEdit[] {
  const inPlace = listHeadings(plan, labels);
  if (inPlace.length > 0) return readsAsMarked(plan, inPlace) ? inPlace : [];
  if (hasItems(plan.steps)) return [];
  return stepsSection(
    plan,
    plan.steps.map((step, index) => ({ ...step, label: labels[index] ?? "" })),
  );
}

/** The edits that give each step a marked heading with its status, and leave its label and depth alone. */
function addMarkers(plan: Plan): LineEdit[] {
  if (plan.steps.length === 0) return [];
  const found = stepHeadings(plan);
  const labels = plan.steps.map(({ label }) => label);
  return found.length > 0 ? found.flatMap((one) => marked(plan, one)) : newHeadings(plan, labels);
}

/** Whether markers alone would leave lint something new to say, since it judges only marked headings. */
function needsRewrite(plan: Plan): boolean {
  const labels = plan.steps.map(({ label }) => label.toLowerCase()).filter(Boolean);
  const depths = new Set(stepHeadings(plan).map(({ heading }) => heading.depth));
  return plan.source !== "markers" && (labels.length === 0 || new Set(labels).size < labels.length || depths.size > 1);
}

/** Like `addMarkers`. It also evens out labels and depths, with `rewrite` or where marking would make a fault of them. */
export function conform(plan: Plan, { rewrite }: { rewrite: boolean }): LineEdit[] {
  if (plan.steps.length === 0 || !(rewrite || needsRewrite(plan))) return addMarkers(plan);
  const [found, labels] = [stepHeadings(plan), distinctLabels(plan.steps)];
  return found.length > 0 ? rewritten(plan, found, labels) : newHeadings(plan, labels);
}

/** What it means that `conform` has no edits: why there can be none, or null if none is needed. */
export function conformObstacle({ source, refusal, steps, headings }: Plan): string | null {
  if (source === "markers") return null;
  if (source === "task blocks" && hasItems(steps)) return "its checkboxes would be left under no step";
  if (source === "checkboxes" && headings.some((heading) => steps.some(({ line }) => line === heading.line)))
    return "some of its steps are headings and others are checkboxes";
  return refusal ?? (steps.length === 0 ? "it has no steps" : "it would be past the parser's limits");
}
