import * as v from "valibot";
import { HANDOFF_KINDS } from "../session/handoff";
import { cwdOf, type JoinedSession } from "../session/joined";
import { covers } from "./history";
import type { DerivedPlan } from "./plans";

/** A handoff note with where it was left. It is stored, because it outlives its transcript. */
export const LeftNoteSchema = v.object({
  key: v.string(),
  at: v.number(),
  session: v.string(),
  cwd: v.string(),
  plan: v.nullable(v.string()),
  summary: v.string(),
  items: v.array(
    v.object({ kind: v.picklist(HANDOFF_KINDS), text: v.string(), blocking: v.boolean(), pr: v.nullable(v.string()) }),
  ),
});

export type LeftNote = v.InferOutput<typeof LeftNoteSchema>;

/** The notes that no prompt and no later call of the handoff tool has cleared. */
export function standingNotes(
  sessions: ReadonlyMap<string, JoinedSession>,
  plans: readonly DerivedPlan[],
  remembered: readonly LeftNote[],
): LeftNote[] {
  const planAt = (session: string, at: number): string | null =>
    plans.find(({ stints }) => stints.some((stint) => stint.session === session && covers(stint, at)))?.plan.id ?? null;
  const all = [...sessions.values()];
  const inTranscripts = all.flatMap((session): LeftNote[] => {
    const { id, main } = session;
    return main.note ? [{ ...main.note, session: id, cwd: cwdOf(session), plan: planAt(id, main.note.at) }] : [];
  });
  const outliving = remembered.filter(({ session, at }) => (sessions.get(session)?.main.activeAt ?? 0) < at);
  // The agent that carries a plan on speaks for the ended sessions before it.
  const isReplaced = ({ session, plan, at }: LeftNote): boolean =>
    plan !== null &&
    !sessions.get(session)?.registration &&
    all.some(({ id, main }) => main.handoffAt > at && planAt(id, main.handoffAt) === plan);
  return [...inTranscripts, ...outliving].filter((note) => !isReplaced(note));
}
