import type { Problem } from "../../core/base/problem";
import { plural } from "../../core/base/text";
import { isUnderstood } from "./transcript/entries";
import type { ParsedLine } from "./transcript/line";

export const LONGEST_LINE_MIB = 32;
const UNKNOWN_TYPES_KEPT = 20;

/** How much of a transcript could be read. */
export interface LineCounts {
  entries: number;
  unknown: number;
  unknownTypes: string[];
  /** Lines that lost something. */
  damaged: number;
  /** Lines past the limit of length. */
  oversize: number;
}

export const noLines = (): LineCounts => ({ entries: 0, unknown: 0, unknownTypes: [], damaged: 0, oversize: 0 });

export function countLine(counts: LineCounts, { records, damaged }: ParsedLine): void {
  if (damaged) counts.damaged++;
  counts.entries += records.length;
  for (const record of records) {
    if (isUnderstood(record)) continue;
    const type = typeof record.type === "string" && /^[\w-]{1,40}$/.test(record.type) ? record.type : "?";
    if (counts.unknownTypes.length < UNKNOWN_TYPES_KEPT && !counts.unknownTypes.includes(type))
      counts.unknownTypes.push(type);
    counts.unknown++;
  }
}

export function totalLineCounts(all: readonly LineCounts[]): LineCounts {
  const sum = (count: Exclude<keyof LineCounts, "unknownTypes">): number =>
    all.reduce((total, one) => total + one[count], 0);
  const unknownTypes = [...new Set(all.flatMap((one) => one.unknownTypes))].sort();
  return {
    entries: sum("entries"),
    unknown: sum("unknown"),
    unknownTypes,
    damaged: sum("damaged"),
    oversize: sum("oversize"),
  };
}

/** Counts the lines which these transcripts lost. */
export function lossesOf(all: readonly LineCounts[]): Problem[] {
  const { damaged, oversize } = totalLineCounts(all);
  const transcripts = all.filter((lineCounts) => lineCounts.damaged > 0).length;
  return [
    damaged > 0 && `Skipped ${plural(damaged, "damaged line")} in ${plural(transcripts, "transcript")}.`,
    oversize > 0 && `Skipped ${plural(oversize, "line")} of over ${LONGEST_LINE_MIB} MiB.`,
  ].flatMap((message) => (message ? { code: "skipped-lines", message } : []));
}
