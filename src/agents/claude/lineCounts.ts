import type { Problem } from "../../core/problem";
import { plural } from "../../core/text";

export const LONGEST_LINE_MIB = 32;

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
