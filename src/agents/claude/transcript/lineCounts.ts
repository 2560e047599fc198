import type { Problem } from "../../../core/problem";
import type { JoinedSession } from "../../../core/session/joined";
import type { LineCounts } from "../../../core/session/session";
import { plural } from "../../../core/text";

export const LONGEST_LINE_MIB = 32;

const lineCountsOf = (sessions: readonly JoinedSession[]): LineCounts[] =>
  sessions.flatMap(({ main, subagents }) => [main, ...subagents]).map(({ lineCounts }) => lineCounts);

export function totalLineCounts(sessions: readonly JoinedSession[]): LineCounts {
  const all = lineCountsOf(sessions);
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

/** Counts the lines which these sessions' transcripts lost. */
export function lossesOf(sessions: readonly JoinedSession[]): Problem[] {
  const { damaged, oversize } = totalLineCounts(sessions);
  const transcripts = lineCountsOf(sessions).filter((lineCounts) => lineCounts.damaged > 0).length;
  return [
    damaged > 0 && `Skipped ${plural(damaged, "damaged line")} in ${plural(transcripts, "transcript")}.`,
    oversize > 0 && `Skipped ${plural(oversize, "line")} of over ${LONGEST_LINE_MIB} MiB.`,
  ].flatMap((message) => (message ? { code: "skipped-lines", message } : []));
}
