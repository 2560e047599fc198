import { type Handoff, maskedHandoff } from "../session/handoff";
import { cwdOf, type JoinedSession } from "../session/joined";
import type { Stamp } from "../session/planEvent";
import { covers } from "./history";
import type { DerivedPlan } from "./plans";

/** A handoff note with where it was left. It is stored, because it outlives its transcript. */
export interface HandoffNote extends Handoff, Stamp {
  session: string;
  cwd: string;
  plan: string | null;
}

/** The notes that no prompt and no later call of the handoff tool has cleared. */
export function openNotes(
  sessions: ReadonlyMap<string, JoinedSession>,
  plans: readonly DerivedPlan[],
  remembered: readonly HandoffNote[],
): HandoffNote[] {
  const planAt = (session: string, at: number): string | null =>
    plans.find(({ spans }) => spans.some((span) => span.session === session && covers(span, at)))?.plan.id ?? null;
  const all = [...sessions.values()];
  const transcriptKeys = all.flatMap((session): HandoffNote[] => {
    const { id, main } = session;
    return main.note ? [{ ...main.note, session: id, cwd: cwdOf(session), plan: planAt(id, main.note.at) }] : [];
  });
  const formerIds = new Set(all.flatMap((session) => session.formerIds));
  const outliving = remembered.filter(
    ({ session, at }) => !formerIds.has(session) && (sessions.get(session)?.main.activeAt ?? 0) < at,
  );
  // The agent that carries a plan on speaks for the ended sessions before it.
  const isReplaced = ({ session, plan, at }: HandoffNote): boolean =>
    plan !== null &&
    !sessions.get(session)?.registration &&
    all.some(({ id, main }) => main.handoffAt > at && planAt(id, main.handoffAt) === plan);
  return [...transcriptKeys, ...outliving.map(maskedHandoff)].filter((note) => !isReplaced(note));
}
