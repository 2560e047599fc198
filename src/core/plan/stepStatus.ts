import { groupsOf } from "../groups";
import { plainText } from "./inline";
import type { Outline, TextLine } from "./outline";
import type { Item, StepStatus } from "./plan";
import type { FoundStep } from "./readers/reader";
import { kindWithin } from "./sections";
import { splitMarker } from "./statuses";
import { readName, statusOpening } from "./statusSigns";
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
    const marked = splitMarker(plainText(markdown));
    const [first = "", ...cells] = marked.rest.replace(/^\| ?/, "").split(/ ?\| ?/);
    const { label, title, status } = readName(first);
    const said = marked.status ?? status ?? [title, ...cells].map(statusOpening).findLast((one) => one !== null);
    if (label !== "" && said) notes.set(label.toLowerCase(), said);
  }
  return notes;
}

/** Gives a step's status from the nearest explicit sign, or null when the plan has none for it. */
export function statusReader(outline: Outline): (step: FoundStep, items: readonly Item[]) => StepStatus | null {
  const lines = [...outline.prose, ...outline.entries.filter(({ nested }) => !nested)];
  const [stated, notes] = [statusLines(lines), progressNotes(lines)];
  const subheadings = new Map(
    groupsOf(outline.headings, ({ parent }) => parent).map((group) => [group[0]?.parent?.line, group]),
  );
  const substeps = (line: number): (StepStatus | null)[] =>
    (subheadings.get(line) ?? []).flatMap((heading) => {
      const { label, status } = readName(heading.text, heading.markdown);
      return label === "" ? [] : [status ?? stated.get(heading.line) ?? null];
    });

  return ({ status, line, label }, items) =>
    status ??
    stated.get(line) ??
    notes.get(label.toLowerCase()) ??
    statusOfParts(items.map(({ checked }) => (checked ? "done" : null))) ??
    statusOfParts(substeps(line));
}
