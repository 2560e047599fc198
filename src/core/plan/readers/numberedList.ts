import { plainText } from "../inline";
import { splitMarker } from "../marker";
import type { ListEntry, Outline } from "../outline";
import { isProse, kindWithin } from "../sections";
import { type FoundStep, groupsOf } from "./reader";

/** The title in `**Add the cache**: it holds…`, but not the verb in `**Add** the cache`. */
const BOLD_LEAD = /^((?:\[.\] +)?\*\*[^*]+(?:[:.]\*\*|\*\*(?= *[:\n–—]| -)))/;

function stepOf({ line, endLine, markdown }: ListEntry, label: string): FoundStep {
  const { status, rest } = splitMarker(plainText(BOLD_LEAD.exec(markdown)?.[1] ?? markdown));
  return { line, endLine, label, title: rest.replace(/[:.]$/, ""), status };
}

/** The top-level numbered entries of the first work section, else of the first section that is not prose. */
export function numberedList({ entries }: Outline): FoundStep[] {
  const numbered = entries.filter(({ number, nested }) => number !== null && !nested);
  const lists = groupsOf(numbered, ({ section }) => section)
    .map((list) => ({ list, kind: kindWithin(list[0]?.section ?? null) }))
    .filter(({ kind }) => !isProse(kind));
  const { list = [] } = lists.find(({ kind }) => kind === "work") ?? lists[0] ?? {};
  // Markdown counts on from the first number, so that a list written `1.`, `1.`, `1.` reads 1, 2, 3.
  const start = list[0]?.number ?? 1;
  return list.map((entry, index) => stepOf(entry, String(start + index)));
}
