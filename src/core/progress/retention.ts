import { DAY } from "../time";
// When Waypoint lets go of a plan.
import { type Choice, choicesOf, trackKey } from "./choice";
import type { Deed, PlanRecord } from "./record";

/** What tells whether a record is still to be kept, and whether it concerns a window. */
export interface RecordSummary extends Pick<PlanRecord, "id" | "activeAt" | "finished"> {
  sessions: string[];
  folders: string[];
  byHand: boolean;
}

export const isByHand = (deeds: readonly Deed[]): boolean => deeds.some(({ moment }) => moment.kind === "tracked");

export const recordSummaryOf = ({ id, activeAt, finished, deeds }: PlanRecord): RecordSummary => ({
  id,
  activeAt,
  finished,
  sessions: [...new Set(deeds.flatMap(({ session }) => session ?? []))],
  folders: [...new Set(deeds.map(({ cwd }) => cwd))],
  byHand: isByHand(deeds),
});

/** A forgotten plan comes back only when it is presented or tracked again. */
export const isForgotten = (deeds: readonly Deed[], choices: readonly Choice[]): boolean =>
  choicesOf(choices, "forget").some(
    ({ plan, at }) =>
      deeds.some(({ moment }) => moment.key === plan) &&
      deeds.every(({ moment }) => moment.at <= at || !["presented", "continued", "tracked"].includes(moment.kind)),
  );

/** Only a finished plan expires, and never with `keepDays` of 0. */
export const hasExpired = (
  { finished, activeAt }: Pick<PlanRecord, "finished" | "activeAt">,
  keepDays: number,
  now: number,
): boolean => finished && keepDays > 0 && now - activeAt > keepDays * DAY;

/** Whether a choice means nothing without the plan. */
export function isAbout(choice: Choice, { id, deeds }: PlanRecord): boolean {
  if (choice.kind === "track") return deeds.some(({ moment }) => moment.key === trackKey(choice.path));
  if (choice.kind === "dismiss") return choice.key.includes(id);
  return (choice.kind === "correct" || choice.kind === "trackPull") && choice.plan === id;
}
