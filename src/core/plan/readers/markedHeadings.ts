import type { Outline } from "../outline";
import { splitMarker } from "../statuses";
import { readName } from "../statusSigns";
import type { FoundStep } from "./reader";

/** A marker is the author's word, so a marked heading is a step at any depth and in any section. */
export function markedHeadings({ headings }: Outline): FoundStep[] {
  return headings.flatMap(({ line, endLine, text }) => {
    const { status, rest } = splitMarker(text);
    return status === null ? [] : { line, endLine, ...readName(rest), status };
  });
}
