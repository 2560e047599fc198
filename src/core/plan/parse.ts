import { contentsOf } from "./contents";
import { refusalOf } from "./limits";
import { type Heading, type ListEntry, type Outline, outlineOf } from "./outline";
import type { Item, Plan, Step, StepSource, StepStatus } from "./plan";
import { markedHeadings } from "./readers/markedHeadings";
import { numberedHeadings } from "./readers/numberedHeadings";
import { numberedList } from "./readers/numberedList";
import type { FoundStep, Reader } from "./readers/reader";
import { kindOf } from "./sections";

/** From the most explicit shape to the least. The first reader that finds a step is believed. */
const READERS: [StepSource, Reader][] = [
  ["markers", markedHeadings],
  ["numbered headings", numberedHeadings],
  ["a numbered list", numberedList],
];

function findSteps(outline: Outline): { source: StepSource | null; found: FoundStep[] } {
  for (const [source, read] of READERS) {
    const found = read(outline);
    if (found.length > 0) return { source, found };
  }
  return { source: null, found: [] };
}

function statusFromItems(items: readonly Item[]): StepStatus | null {
  if (!items.some(({ checked }) => checked)) return null;
  return items.every(({ checked }) => checked) ? "done" : "active";
}

function stepOf(found: FoundStep, entries: readonly ListEntry[]): Step {
  const contents = contentsOf(entries.filter(({ line }) => line !== found.line));
  const status = found.status ?? statusFromItems(contents.items);
  return { ...found, ...contents, status: status ?? "pending", declared: status !== null };
}

/** The first top heading that is no step, else an opening heading that is not the name of a section. */
function titleOf(headings: readonly Heading[], steps: readonly FoundStep[]): Pick<Plan, "title" | "titleLine"> {
  const stepLines = new Set(steps.map(({ line }) => line));
  const isTitle = (heading: Heading, index: number): boolean =>
    !stepLines.has(heading.line) && (heading.depth === 1 || (index === 0 && kindOf(heading) === null));
  const heading = headings.find(isTitle);
  return { title: heading?.text ?? "", titleLine: heading?.line ?? null };
}

/** Reads any text as a plan, and never throws. */
export function parsePlan(text: string): Plan {
  const clean = text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  const refusal = refusalOf(clean);
  const outline = outlineOf(refusal === null ? clean : "");
  const { source, found } = findSteps(outline);

  const outside: ListEntry[] = [];
  const bodies = found.map((step): { step: FoundStep; entries: ListEntry[] } => ({ step, entries: [] }));
  for (const entry of outline.entries) {
    // Where steps nest, an entry belongs to the innermost.
    const body = bodies.findLast(({ step }) => step.line <= entry.line && entry.line <= step.endLine);
    (body?.entries ?? outside).push(entry);
  }
  const steps = bodies.map(({ step, entries }) => stepOf(step, entries));
  const { headings } = outline;
  return {
    ...titleOf(headings, found),
    steps,
    source,
    outside: contentsOf(outside),
    refusal,
    lines: clean.split("\n"),
    headings,
  };
}
