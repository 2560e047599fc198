import { memoizeRecent } from "../base/memoize";
import { areKiroTasks } from "./boxes";
import { contentsOf, isEmptyPullLine } from "./contents";
import { findSteps } from "./findSteps";
import { frontMatterText } from "./frontMatter";
import { refusalOf } from "./limits";
import { type Heading, type Outline, outlineOf } from "./outline";
import type { Plan, Step } from "./plan";
import type { FoundStep } from "./readers/reader";
import { kindOf } from "./sections";
import { statusReader } from "./stepStatus";

type Body = Pick<Outline, "entries" | "passages">;

/** The first top heading that is no step, else the front matter's title, else an opening heading that is not the name of a section. */
function titleOf(outline: Outline, steps: readonly FoundStep[]): Pick<Plan, "title" | "titleLine"> {
  const stepLines = new Set(steps.map(({ line }) => line));
  const given = frontMatterText(outline, "title");
  const isTitle = (heading: Heading, index: number): boolean =>
    !stepLines.has(heading.line) && (heading.depth === 1 || (index === 0 && given === "" && kindOf(heading) === null));
  const heading = outline.headings.find(isTitle);
  return { title: heading?.text ?? given, titleLine: heading?.line ?? null };
}

/** Reads any text as a plan, and never throws. */
export function parsePlan(text: string): Plan {
  const clean = text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  const refusal = refusalOf(clean);
  const outline = outlineOf(refusal === null ? clean : "");
  const { source, found } = findSteps(outline);

  const outside: Body = { entries: [], passages: [] };
  const bodies = found.map((step): Body & { step: FoundStep } => ({ step, entries: [], passages: [] }));
  // Where steps nest, a line belongs to the innermost, which comes last.
  const lines = clean.split("\n");
  const owners = new Array<Body>(lines.length + 1).fill(outside);
  for (const body of bodies) owners.fill(body, body.step.line, body.step.endLine + 1);
  for (const entry of outline.entries) owners[entry.line]?.entries.push(entry);
  for (const passage of outline.passages) owners[passage.line]?.passages.push(passage);

  const statusOf = statusReader(outline, found);
  const steps = bodies.map(({ step, entries, passages }): Step => {
    const under = entries.filter(({ line }) => line !== step.line);
    const contents = contentsOf(under, passages);
    const status = statusOf(step, under);
    return { ...step, ...contents, status: status ?? "pending", declared: status !== null };
  });
  const { headings, fences } = outline;
  return {
    ...titleOf(outline, found),
    steps,
    source,
    isKiro: source === "checkboxes" && areKiroTasks(outline.entries),
    // A link outside the steps is background, such as earlier work.
    outside: contentsOf(outside.entries, []),
    emptyPullLines: outline.entries.filter(isEmptyPullLine).map(({ line }) => line),
    refusal,
    lines,
    headings,
    fences,
  };
}

const PLANS_IN_MEMORY = 64;

/** One text is read to tell whether it is followed, which plan it is, and how far that has come. */
export const parsePlanOnce = memoizeRecent(parsePlan, PLANS_IN_MEMORY);
