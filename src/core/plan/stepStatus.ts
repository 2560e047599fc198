import { groupBy, groupsOf } from "../base/groups";
import { frontMatterText } from "./frontMatter";
import { plainText } from "./inline";
import { ordinalOf } from "./label";
import type { ListEntry, Outline, TextLine } from "./outline";
import type { StepStatus } from "./plan";
import { entryStep } from "./readers/lists";
import { type FoundStep, restates } from "./readers/reader";
import { kindWithin } from "./sections";
import { splitBox } from "./statuses";
import { readName, statusOpening } from "./statusSigns";
import { stepRows } from "./tables";
import { STATUS_LINE } from "./withoutProgress";

/** Done when every part is settled, in progress when any has begun, and otherwise unknown. */
function statusOfParts(parts: readonly (StepStatus | null)[]): StepStatus | null {
  if (!parts.some((status) => status === "done" || status === "active")) return null;
  return parts.every((status) => status === "done" || status === "skipped") ? "done" : "active";
}

/** What `Status:` lines say, by the line of the heading that they are under. */
function statusLines(lines: readonly TextLine[]): Map<number | undefined, StepStatus | null> {
  const stated = lines.filter(({ markdown }) => STATUS_LINE.test(markdown));
  return new Map(
    stated.map(({ section, markdown }) => [
      section?.line,
      statusOpening(plainText(markdown).replace(/^.*?[:：] ?/, "")),
    ]),
  );
}

/** What a progress section says of each label: `Phase 1 complete`, `✅ Task 2: Cache`, `| Step 3 | Cache | Done |`. */
function progressNotes(lines: readonly TextLine[]): Map<string, StepStatus> {
  const notes = new Map<string, StepStatus>();
  for (const { markdown } of lines.filter(({ section }) => kindWithin(section) === "progress")) {
    const marked = splitBox(plainText(markdown));
    const [first = "", ...cells] = marked.rest.replace(/^\| ?/, "").split(/ ?\| ?/);
    const { label, title, status } = readName(first);
    const said = marked.status ?? status ?? [title, ...cells].map(statusOpening).findLast((one) => one !== null);
    if (label !== "" && said) notes.set(label.toLowerCase(), said);
  }
  return notes;
}

/** The rows and boxes that name a step again, as a roadmap's overview does, by label. */
function restatements({ prose, entries }: Outline): Map<string, FoundStep[]> {
  const rows = stepRows(prose).map((row) => ({ ...row, endLine: row.line }));
  const boxes = entries.filter(({ box, nested }) => box !== null && !nested).map(entryStep);
  const told = [...rows, ...boxes].filter(
    ({ label, status }) => label !== "" && status !== null && status !== "pending",
  );
  return groupBy(told, ({ label }) => label.toLowerCase());
}

/** The entries `2.1` and `2.2` under `Phase 2` are its parts, as such subheadings are. */
function listedSubsteps({ label }: FoundStep, entries: readonly ListEntry[]): (StepStatus | null)[] {
  const prefix = `${ordinalOf(label)}.`;
  return entries
    .filter(({ markdown }) => markdown.slice(0, 16).includes(prefix))
    .map(entryStep)
    .filter((part) => part.label.startsWith(prefix))
    .map(({ status }) => status);
}

/** Gives a step's status from the nearest explicit sign, or null when the plan has none for it. */
export function statusReader(
  outline: Outline,
  steps: readonly FoundStep[],
): (step: FoundStep, entries: readonly ListEntry[]) => StepStatus | null {
  const lines = [...outline.prose, ...outline.entries.filter(({ nested }) => !nested)];
  const [stated, notes] = [statusLines(lines), progressNotes(lines)];
  const subheadings = groupBy(outline.headings, ({ parent }) => parent?.line);
  const substeps = (line: number): (StepStatus | null)[] =>
    (subheadings.get(line) ?? []).flatMap((heading) => {
      const { label, status } = readName(heading.text, heading.markdown);
      return label === "" ? [] : [status ?? stated.get(heading.line) ?? null];
    });

  const again = restatements(outline);
  const stepLines = new Set(steps.map(({ line }) => line));
  const sharingLabels = new Set(groupsOf(steps, ({ label }) => label).flatMap((all) => (all.length > 1 ? all : [])));
  // A label alone does not tell which of two `Step 1` is meant.
  function noted(step: FoundStep): StepStatus | null | undefined {
    if (sharingLabels.has(step)) return null;
    const label = step.label.toLowerCase();
    return notes.get(label) ?? again.get(label)?.find((one) => !stepLines.has(one.line) && restates(one, step))?.status;
  }

  const ownStatus = (step: FoundStep, entries: readonly ListEntry[]): StepStatus | null =>
    step.status ??
    stated.get(step.line) ??
    noted(step) ??
    statusOfParts(entries.flatMap(({ box }) => box ?? [])) ??
    statusOfParts(substeps(step.line)) ??
    statusOfParts(listedSubsteps(step, entries));

  // Backlog.md closes a whole task in its front matter.
  const isClosed =
    frontMatterText(outline, "title") !== "" &&
    /^done$/i.test(frontMatterText(outline, "status")) &&
    !outline.entries.some(({ line, box }) => box === "pending" && stepLines.has(line));
  return (step, entries) => ownStatus(step, entries) ?? (isClosed ? "done" : null);
}
