import type { JoinedSession } from "../../../core/session/joined";
import type { Census } from "../../../core/session/session";
import { plural } from "../../../core/text";

export const LONGEST_LINE_MIB = 32;

const censusesOf = (sessions: readonly JoinedSession[]): Census[] =>
  sessions.flatMap(({ main, subagents }) => [main, ...subagents]).map(({ census }) => census);

export function censusOf(sessions: readonly JoinedSession[]): Census {
  const all = censusesOf(sessions);
  const sum = (count: Exclude<keyof Census, "unknownTypes">): number =>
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

/** Sentences that count the lines which these sessions' transcripts lost. */
export function lossesOf(sessions: readonly JoinedSession[]): string[] {
  const { damaged, oversize } = censusOf(sessions);
  const transcripts = censusesOf(sessions).filter((census) => census.damaged > 0).length;
  return [
    damaged > 0 && `Skipped ${plural(damaged, "damaged line")} in ${plural(transcripts, "transcript")}.`,
    oversize > 0 && `Skipped ${plural(oversize, "line")} of over ${LONGEST_LINE_MIB} MiB.`,
  ].flatMap((sentence) => sentence || []);
}
