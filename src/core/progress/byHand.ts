// A file that is tracked by hand: it may hold several plans in turn, and Waypoint may have the only copy of one.
import { pathKey } from "../base/paths";
import { type Choice, choicesOf, trackKey } from "./choice";
import { isFrozen, type PlanHistory } from "./history";
import type { HistoryEntry, PlanRecord } from "./record";
import { isByHand } from "./retention";
import type { PlanSources } from "./sources";
import { isInFuture, lastKnownText, textOf } from "./text";

/** Whether a plan is still tracked is for the choices to say. One that is not stays if no file has its text. */
export function rememberedEntries({ entries, onlyCopy }: PlanRecord, choices: readonly Choice[]): HistoryEntry[] {
  return entries.flatMap((entry) => {
    const { event } = entry;
    if (event.kind !== "tracked") return entry;
    const isChosen = choicesOf(choices, "track").some(
      ({ path, at }) => pathKey(path) === pathKey(event.path) && at <= event.at,
    );
    return onlyCopy && !isChosen ? { ...entry, event: { ...event, stopped: true } } : [];
  });
}

/** What starts the plan that has overwritten a tracked one, if one has. No transcript need tell of it. */
export function nextPlanEntry(
  history: PlanHistory,
  record: PlanRecord | undefined,
  sources: PlanSources,
): HistoryEntry[] {
  const { path, entries, stage } = history;
  if (path === null || record === undefined || stage === "draft" || isFrozen(history) || !isByHand(entries)) return [];
  const { readFile, titles, now } = sources;
  const file = readFile(path);
  if (file.kind !== "read" || textOf(history, lastKnownText(history, record, now), sources).onDisk) return [];
  if (titles(file.text).steps.length === 0) return [];
  const begun = entries.filter(({ event }) => event.kind !== "edited").map(({ event }) => event.at + 1);
  const at = Math.max(isInFuture(file.changedAt, now) ? now : file.changedAt, ...begun);
  const event = { kind: "carriedOut", key: `${trackKey(path)} ${file.changedAt}`, at, path, text: file.text } as const;
  return [{ session: null, planName: null, cwd: entries[0].cwd, event }];
}

/** Nothing but tracking made it a plan, and that has been stopped or has passed to the file's next plan. */
export function isLeftOver({ entries, superseded }: PlanHistory, record: PlanRecord | undefined): boolean {
  const isOfSession = ({ session, event }: HistoryEntry): boolean =>
    session !== null && !["tracked", "edited", "mentioned"].includes(event.kind);
  if (entries[0].event.kind === "edited" || isByHand(entries) || entries.some(isOfSession)) return false;
  return record === undefined || !(superseded || record.onlyCopy);
}
