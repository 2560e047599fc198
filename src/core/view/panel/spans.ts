// Which receipts the panel needs.

import type { Snapshot } from "../../queue/snapshot";
import type { Receipt, ReceiptQuery, Span } from "../../receipt/receipt";
import type { Focus } from "../focus";
import type { SpanName } from "../intent";

export const SPAN_LABELS: Record<SpanName, string> = {
  turn: "in the last turn",
  since: "since you last looked",
  session: "in this session",
  plan: "in this plan",
};

export interface PanelQueries {
  span: SpanName;
  offered: SpanName[];
  /** All the work of the plan, else of the session. It gives the checks, the findings and each step's lines. */
  whole: ReceiptQuery;
  /** The work in the chosen span. It gives the changes. */
  inSpan: ReceiptQuery;
}

/** The answers to the queries, each null until it has been read. */
export interface PanelReceipts {
  queries: PanelQueries;
  whole: Receipt | null;
  inSpan: Receipt | null;
  problem: string | null;
}

/** With no choice, or one that the focus does not offer, the span is all the work. */
export function queriesFor(
  { plan, session }: Focus,
  chosen: SpanName | null,
  previousLookAt: (session: string) => number,
): PanelQueries | null {
  const choices = new Map<SpanName, ReceiptQuery>();
  if (session) {
    const within = (span: Span): ReceiptQuery => ({ subject: { kind: "session", id: session.id }, span });
    choices.set("turn", within({ kind: "turn", number: null }));
    choices.set("since", within({ kind: "since", at: previousLookAt(session.id) }));
    choices.set("session", within({ kind: "all" }));
  }
  // Work on a draft has not begun, while its session may have done other work before.
  if (plan && !(session && plan.stage === "draft"))
    choices.set("plan", { subject: { kind: "plan", id: plan.id }, span: { kind: "all" } });
  const widest = choices.has("plan") ? "plan" : "session";
  const span = chosen !== null && choices.has(chosen) ? chosen : widest;
  const [whole, inSpan] = [choices.get(widest), choices.get(span)];
  return whole && inSpan ? { span, offered: [...choices.keys()], whole, inSpan } : null;
}

/** Changes whenever a receipt of the focus may have. */
export function revisionOf({ sessions }: Snapshot, { plan, session }: Focus): string {
  const own = sessions.filter(({ id }) => id === session?.id || plan?.sessions.includes(id));
  return JSON.stringify([
    own.map(({ revision, state }) => [revision, state]),
    plan?.changedAt,
    plan?.steps.map(({ line, status }) => [line, status]),
  ]);
}
