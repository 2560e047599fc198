import { baseName } from "../base/paths";
import { isSameText } from "../base/secrets";
import { isDraftInHand, isFrozen, type PlanHistory } from "./history";
import type { PlanRecord } from "./record";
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
export function lastKnownText(
  { latest }: PlanHistory,
  record: PlanRecord | undefined,
  now: number,
): PlanHistory["latest"] & { follows: number } {
  if (record) {
    const { text, at, follows = isInFuture(at, now) ? 0 : at } = record.latest;
    if (follows >= latest.at) return { text, at, follows };
  }
  return { ...latest, follows: latest.at };
}

/** The file speaks for the plan for as long as it holds that plan. After that, the last known text serves. */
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
    // A draft that was left behind is expected to give way.
    if (isWorthKeeping && !isRevision(before, titles(file.text)) && !isSameText(file.text, known.text))
      return history.stage === "draft" ? lastKnown(null) : problem("now holds another plan");
  }
  return { text: file.text, at: file.changedAt, onDisk: true, problem: null };
}
