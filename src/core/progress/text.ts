import { baseName, isSamePath } from "../base/paths";
import { isSameText } from "../base/secrets";
import { type Choice, choicesOf, trackKey } from "./choice";
import { isDraftInHand, isFrozen, type PlanHistory } from "./history";
import type { HistoryEntry, PlanRecord } from "./record";
import { isByHand } from "./retention";
import { isRevision } from "./revision";
import type { PlanSources } from "./sources";

interface PlanText {
  text: string;
  at: number;
  onDisk: boolean;
  problem: string | null;
}

/** Two machines that share a disk may differ by this much. */
const CLOCK_SKEW_MS = 60_000;

export const isInFuture = (at: number, now: number): boolean => at > now + CLOCK_SKEW_MS;

/** The record's text, until a transcript gives a later one. Only the transcripts' own times are compared. */
export function lastKnownText({ latest }: PlanHistory, record: PlanRecord | undefined): PlanRecord["latest"] {
  return record && record.latest.follows >= latest.at ? record.latest : { ...latest, follows: latest.at };
}

/** A plan's text is its file's for as long as the file holds that plan, and after that the last known text. */
export function textOf(
  history: PlanHistory,
  known: PlanHistory["latest"],
  { readFile, titles }: Pick<PlanSources, "readFile" | "titles">,
): PlanText {
  const lastKnown = (problem: string | null): PlanText => ({ ...known, onDisk: false, problem });
  if (history.path === null || isFrozen(history)) return lastKnown(null);
  const file = readFile(history.path);
  const problem = (what: string): PlanText =>
    lastKnown(
      `The plan file ${baseName(history.path ?? "")} ${what}.${known.text === "" ? "" : " This is its last known text."}`,
    );
  if (file.kind === "missing") return problem("is gone");
  if (file.kind === "unreadable") return problem(`cannot be read: ${file.cause}`);
  if (file.text.trim() === "" && known.text.trim() !== "") return problem("is empty");
  if (file.text !== known.text && known.text !== "" && !isDraftInHand(history)) {
    const before = titles(known.text);
    const isWorthKeeping = history.stage !== "unknown" || before.steps.length > 0;
    // An abandoned draft is expected to be overwritten, so that is not reported.
    if (isWorthKeeping && !isRevision(before, titles(file.text)) && !isSameText(file.text, known.text))
      return history.stage === "draft" ? lastKnown(null) : problem("now holds another plan");
  }
  return { text: file.text, at: file.changedAt, onDisk: true, problem: null };
}

// A file that is tracked by hand: it may hold several plans in turn, and Waypoint may have the only copy of one.

/** A record's entries without those of tracking, which the choices supply. An untracked plan stays if no file has its text. */
export function rememberedEntries({ entries, onlyCopy }: PlanRecord, choices: readonly Choice[]): HistoryEntry[] {
  return entries.flatMap((entry) => {
    const { event } = entry;
    if (event.kind !== "tracked") return entry;
    const isChosen = choicesOf(choices, "track").some(({ path, at }) => isSamePath(path, event.path) && at <= event.at);
    return onlyCopy && !isChosen ? { ...entry, event: { ...event, stopped: true } } : [];
  });
}

/** The entry that begins a new plan when a tracked file was overwritten, which no transcript may have recorded. */
export function nextPlanEntry(
  history: PlanHistory,
  record: PlanRecord | undefined,
  sources: PlanSources,
): HistoryEntry[] {
  const { path, entries, stage } = history;
  if (path === null || record === undefined || stage === "draft" || isFrozen(history) || !isByHand(entries)) return [];
  const { readFile, titles, now } = sources;
  const file = readFile(path);
  if (file.kind !== "read" || textOf(history, lastKnownText(history, record), sources).onDisk) return [];
  if (titles(file.text).steps.length === 0) return [];
  const begun = entries.filter(({ event }) => event.kind !== "edited").map(({ event }) => event.at + 1);
  const at = Math.max(isInFuture(file.changedAt, now) ? now : file.changedAt, ...begun);
  const event = { kind: "carriedOut", key: `${trackKey(path)} ${file.changedAt}`, at, path, text: file.text } as const;
  return [{ session: null, planName: null, cwd: entries[0].cwd, event }];
}

/** Whether a plan existed only by being tracked, is tracked no longer, and has no text that only its record keeps. */
export function isLeftOver({ entries, superseded }: PlanHistory, record: PlanRecord | undefined): boolean {
  const isOfSession = ({ session, event }: HistoryEntry): boolean =>
    session !== null && !["tracked", "edited", "mentioned"].includes(event.kind);
  if (entries[0].event.kind === "edited" || isByHand(entries) || entries.some(isOfSession)) return false;
  return record === undefined || !(superseded || record.onlyCopy);
}
