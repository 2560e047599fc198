import { GATE_SIGNATURE } from "../plan/gate";
import type { Verdict } from "../session/workLog";
import type { HistoryEntry } from "./record";

export type Outcome = "approved" | "rejected" | "denied by the gate" | "denied by a hook" | "unanswered";

export interface Presentation {
  key: string;
  session: string | null;
  at: number;
  text: string;
  outcome: Outcome;
  /** The user's feedback, or the reason for a denial. */
  remark: string | null;
}

function outcomeOf(verdict: Verdict): Pick<Presentation, "outcome" | "remark"> {
  if (verdict.kind === "approved") return { outcome: "approved", remark: null };
  if (verdict.kind === "rejected") return { outcome: "rejected", remark: verdict.feedback };
  if (verdict.kind !== "denied") return { outcome: "unanswered", remark: null };
  const [, gateReason] = verdict.reason.split(GATE_SIGNATURE);
  return gateReason === undefined
    ? { outcome: "denied by a hook", remark: verdict.reason }
    : { outcome: "denied by the gate", remark: gateReason.replace(/<\/\w+>\s*$/, "").trim() };
}

/** Approve-and-clear-context is recorded as a bare rejection, and only the continuation tells that it was none. */
export function presentationsOf(entries: readonly HistoryEntry[]): Presentation[] {
  const presentations: Presentation[] = [];
  for (const { session, event } of entries) {
    const { key, at } = event;
    if (event.kind === "presented")
      presentations.push({ key, session, at, text: event.text, ...outcomeOf(event.verdict) });
    if (event.kind !== "continued") continue;
    const last = presentations.at(-1);
    const cleared = last?.remark === null && last.outcome !== "approved" ? presentations.pop() : undefined;
    presentations.push({ key, session, at, ...cleared, text: event.text, outcome: "approved", remark: null });
  }
  return presentations;
}

/** The presentation before the last that the user saw. One that was denied never reached them. */
export const lastSeenEarlier = <One extends Pick<Presentation, "outcome">>(all: readonly One[]): One | undefined =>
  all.slice(0, -1).findLast(({ outcome }) => !outcome.startsWith("denied"));
