import { totalOf } from "../changes/edit";
import type { Work, WorkOf } from "./work";

const WORK_KEPT = 2000;
const NEWEST = WORK_KEPT / 4;

const subjectOf = (work: Work): string =>
  work.kind === "edit" ? `${work.path} ${work.marks}` : JSON.stringify({ ...work, at: 0, call: "" });

const changesFiles = (work: Work): boolean =>
  work.kind === "edit" || (work.kind === "command" && work.moves.length > 0);

/** A log of very many files stays over the limit, so a growing one is thinned only now and then. */
export const isDueForThinning = ({ length }: readonly Work[]): boolean => length % NEWEST === 1;

/**
 * A log that has outgrown its limit keeps the first and last time of each thing, and then only its newest part. No
 * changed file is lost: the lines of an edit that goes are added to the file's next edit that stays.
 */
export function thinned<One extends Work>(log: One[]): One[] {
  if (log.length <= WORK_KEPT) return log;
  const subjects = log.map(subjectOf);
  const last = new Map(subjects.map((subject, index) => [subject, index]));
  const first = new Map([...subjects.entries()].reverse().map(([index, subject]) => [subject, index]));
  const ends = new Set([...first.values(), ...last.values()]);
  const wanted = [...log.keys()].filter((index) => ends.has(index) || index >= log.length - NEWEST);
  const newest = new Set(wanted.slice(-0.75 * WORK_KEPT));
  const dropped = new Map<string, WorkOf<"edit">[]>();
  return log.flatMap((one, index) => {
    const work: Work = one;
    const stays = newest.has(index) || (ends.has(index) && changesFiles(work));
    if (work.kind !== "edit") return stays ? one : [];
    const edits = dropped.get(work.path) ?? [];
    edits.push(work);
    dropped.set(work.path, stays ? [] : edits);
    return !stays ? [] : edits.length === 1 ? one : { ...one, ...totalOf(edits) };
  });
}
