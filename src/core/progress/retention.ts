import { DAY } from "../base/time";
// When Waypoint lets go of a plan.
import { type Choice, choicesOf, trackKey } from "./choice";
import type { HistoryEntry, PlanRecord } from "./record";

/** What tells whether a record is still to be kept, and whether it concerns a window. */
export interface RecordSummary extends Pick<PlanRecord, "id" | "activeAt" | "finished"> {
  sessions: string[];
  folders: string[];
  byHand: boolean;
}

export const isByHand = (entries: readonly HistoryEntry[]): boolean =>
  entries.some(({ event }) => event.kind === "tracked" && !event.stopped);

export const recordSummaryOf = ({ id, activeAt, finished, entries }: PlanRecord): RecordSummary => ({
  id,
  activeAt,
  finished,
  sessions: [...new Set(entries.flatMap(({ session }) => session ?? []))],
  folders: [...new Set(entries.map(({ cwd }) => cwd))],
  byHand: isByHand(entries),
});

/** A forgotten plan comes back only when it is presented, carried out or tracked again. */
export const isForgotten = (entries: readonly HistoryEntry[], choices: readonly Choice[]): boolean =>
  choicesOf(choices, "forget").some(
    ({ plan, at }) =>
      // All plans of a tracked file have an entry with the same key, which is the id of only the first of them.
      entries.some(({ event }, index) => event.key === plan && (index === 0 || event.kind !== "tracked")) &&
      entries.every(
        ({ event }) => event.at <= at || !["presented", "continued", "carriedOut", "tracked"].includes(event.kind),
      ),
  );

/** A plan expires only once it is finished, and never with `keepDays` of 0. */
export const hasExpired = (
  { finished, activeAt }: Pick<PlanRecord, "finished" | "activeAt">,
  keepDays: number,
  now: number,
): boolean => finished && keepDays > 0 && now - activeAt > keepDays * DAY;

/** Whether a choice means nothing without the plan. */
export function isAbout(choice: Choice, { id, entries }: PlanRecord): boolean {
  if (choice.kind === "track")
    return entries.some(
      ({ event }) => event.kind === "tracked" && !event.stopped && trackKey(event.path) === trackKey(choice.path),
    );
  if (choice.kind === "dismiss") return choice.key.includes(id);
  return (choice.kind === "correct" || choice.kind === "trackPull") && choice.plan === id;
}
