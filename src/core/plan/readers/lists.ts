import { groupsOf } from "../../base/groups";
import { memoizeByObject } from "../../base/memoize";
import { plainText } from "../inline";
import { isStepWord, ordinalOf, seriesWord, splitLabel } from "../label";
import { enclosing, type Heading, type ListEntry, type Outline } from "../outline";
import {
  areParts,
  areTopics,
  firstWithParts,
  isProse,
  isTitle,
  kindOf,
  kindWithin,
  type SectionKind,
} from "../sections";
import { splitBox } from "../statuses";
import { splitSigns } from "../statusSigns";
import { type FoundStep, restates } from "./reader";

/** The title in `**Add the cache**: it holds…`, but not the verb in `**Add** the cache`. */
const BOLD_LEAD = /^((?:\[.\] +)?\*\*[^*]+(?:[:.]\*\*|\*\*(?= *[:\n–—]| -)))/;
/** Kiro's star for an optional task, and an ExecPlan's time stamp. */
const BEFORE_NAME = /^\*? ?(?:\(\d{4}-\d\d-\d\d[^)]*\) )?/;

/** An entry is often a sentence, and in `Port 80: close it` the number is no label. */
function splitEntryLabel(text: string): { label: string; title: string } {
  const split = splitLabel(text);
  const word = seriesWord(split.label);
  return /^\p{L}{1,4}-?\d|^\d/u.test(split.label) || isStepWord(word) ? split : { label: "", title: text };
}

function readEntry({
  line,
  endLine,
  markdown,
  box,
}: Pick<ListEntry, "line" | "endLine" | "markdown" | "box">): FoundStep {
  const marked = splitBox(plainText(markdown));
  const signed = splitSigns(marked.rest.replace(BEFORE_NAME, ""), markdown);
  const whole = splitEntryLabel(signed.rest);
  const lead = splitBox(plainText(BOLD_LEAD.exec(markdown)?.[1] ?? "")).rest;
  const title = (splitEntryLabel(splitSigns(lead).rest).title || whole.title).replace(/[:.]$/, "");
  // An empty box says less than a ticked one: the entry's own items may show that it has begun.
  // A skipped entry's box stays empty where the tool has no marker for that.
  const status = box === "pending" ? (signed.status === "skipped" ? "skipped" : null) : (box ?? signed.status);
  return { line, endLine, label: whole.label, title, status };
}

/** Several readers look at the same entries. */
export const entryStep = memoizeByObject<ListEntry, FoundStep>(readEntry);

function numberedSteps(list: readonly ListEntry[]): FoundStep[] {
  // Markdown counts on from the first number, so that a list written `1.`, `1.`, `1.` reads 1, 2, 3.
  const start = list[0]?.number ?? 1;
  return list.map(entryStep).map((step, index) => ({ ...step, label: step.label || String(start + index) }));
}

/** Null directly under the title, and undefined in a section of no known kind or within prose. */
function placeOf(section: Heading | null): SectionKind | null | undefined {
  if (section === null || isTitle(section)) return null;
  return enclosing(section).some((one) => !isTitle(one) && isProse(kindOf(one)))
    ? undefined
    : (kindWithin(section) ?? undefined);
}

/** The first numbered list in a section of a kind, with those that count on from it or are its other parts. */
export function numberedList({ entries }: Outline, kind: SectionKind | null): FoundStep[] {
  const numbered = entries.filter(({ number, nested }) => number !== null && !nested);
  const lists = groupsOf(numbered, ({ section }) => section);
  const first = lists.findIndex(([entry]) => entry && placeOf(entry.section) === kind);
  const runs: ListEntry[][] = [];
  for (const list of first < 0 ? [] : lists.slice(first)) {
    const last = runs.at(-1)?.at(-1);
    if (last && list[0]?.number === (last.number ?? 0) + 1) runs.at(-1)?.push(...list);
    else if (!last || areParts(last.section, list[0]?.section ?? null)) runs.push(list);
    else break;
  }
  return runs.flatMap(numberedSteps);
}

/** The first several bullets that are directly in a work section. */
export function bulletedList({ entries }: Outline): FoundStep[] {
  const bullets = entries.filter(
    ({ nested, section }) => !nested && section && kindOf(section) === "work" && placeOf(section),
  );
  return firstWithParts(bullets, ({ section }) => section).map(entryStep);
}

/** The first series that calls itself steps, up to where it starts again and does not go on. */
function namedSeries(
  steps: readonly FoundStep[],
  goesOn?: (first: FoundStep, next: FoundStep) => boolean,
): FoundStep[] {
  const named = steps.filter(({ label }) => isStepWord(seriesWord(label)));
  const [series = []] = groupsOf(named, ({ label }) => seriesWord(label)).filter((group) => group.length > 1);
  const [first] = series;
  const again = series.findIndex((step) => step !== first && step.label === first?.label && !goesOn?.(first, step));
  const run = again < 0 ? series : series.slice(0, again);
  return run.length > 1 && (ordinalOf(run[0]?.label ?? "") ?? 2) <= 1 ? run : [];
}

/** A numbered list whose every entry is a `Phase 1` or a `Step 2`, in any section but prose. */
export function namedList({ entries }: Outline): FoundStep[] {
  const numbered = entries.filter(
    ({ number, nested, section }) => number !== null && !nested && kindWithin(section) !== "checks",
  );
  const lists = groupsOf(numbered, ({ section }) => section);
  return (
    lists
      .map((list) => ({ list, steps: namedSeries(list.map(entryStep)) }))
      .find(({ list, steps }) => steps.length === list.length)?.steps ?? []
  );
}

/** Paragraphs that open like `**Step 1: Add the cache**`. Each runs to the next, or to the end of its section. */
export function boldLeads({ prose, headings, entries }: Outline): FoundStep[] {
  const leads = prose.filter(({ markdown, section }) => markdown.startsWith("**") && !isProse(kindWithin(section)));
  const lastLine = Math.max(prose.at(-1)?.line ?? 0, entries.at(-1)?.endLine ?? 0);
  const sectionOf = (step: FoundStep): Heading | null => leads.find(({ line }) => line === step.line)?.section ?? null;
  const steps = namedSeries(
    leads.map(({ line, markdown, section }) => {
      const endLine = section?.endLine ?? (headings[0] ? headings[0].line - 1 : lastLine);
      return readEntry({ line, endLine, markdown, box: splitBox(plainText(markdown)).status });
    }),
    (first, next) => areTopics(sectionOf(first), sectionOf(next)) && !restates(first, next),
  );
  return steps.map((step, index) => ({
    ...step,
    endLine: Math.min(step.endLine, (steps[index + 1]?.line ?? Number.POSITIVE_INFINITY) - 1),
  }));
}
