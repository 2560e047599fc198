// Turns steps that are list entries or bold lines into marked headings where they stand, so that nothing is copied.

import type { LineEdit } from "./edits";
import { headingWith, stepText, withoutLabel } from "./headingText";
import { type Heading, outlineOf } from "./outline";
import type { Plan, Step } from "./plan";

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

/** The heading's text, and what is left of the paragraph. One that no heading can hold stays whole below its title. */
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
export function listHeadings(plan: Plan, labels: readonly string[]): LineEdit[] {
  const openings = openingsOf(plan);
  if (openings.length < plan.steps.length) return [];
  const deepest = openings.reduce((depth, { section }) => Math.max(depth, section?.depth ?? 0), 2);
  return openings.map((opening, index) => headingEdit(plan, opening, labels[index] ?? "", Math.min(6, deepest + 1)));
}
