import { masked } from "../base/secrets";
import type { Stamp } from "../session/events";
import type { Handoff } from "../session/handoff";
import type { Session } from "../session/session";
import { cwdOf } from "../session/session";
import type { Digest } from "./digest";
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
  all: readonly (Session & { digest: Digest })[],
  plans: readonly DerivedPlan[],
  remembered: readonly HandoffNote[],
): HandoffNote[] {
  const planAt = (session: string, at: number): string | null =>
    plans.find(({ spans }) => spans.some((span) => span.session === session && covers(span, at)))?.plan.id ?? null;
  const sessions = new Map(all.map((session) => [session.id, session]));
  const inTranscripts = all.flatMap((session): HandoffNote[] => {
    const { id, digest } = session;
    return digest.note ? [{ ...digest.note, session: id, cwd: cwdOf(session), plan: planAt(id, digest.note.at) }] : [];
  });
  const formerIds = new Set(all.flatMap((session) => session.formerIds));
  const outliving = remembered.filter(
    ({ session, at }) => !formerIds.has(session) && (sessions.get(session)?.header.activeAt ?? 0) < at,
  );
  // The agent that carries a plan on speaks for the ended sessions before it.
  const isReplaced = ({ session, plan, at }: HandoffNote): boolean =>
    plan !== null &&
    !sessions.get(session)?.registration &&
    all.some(({ id, digest }) => digest.handoffAt > at && planAt(id, digest.handoffAt) === plan);
  // A reply to an ended session's note goes to the one that carries its plan on.
  const unanswered = (note: HandoffNote): HandoffNote[] => {
    const replies = all.flatMap(({ id, digest }) =>
      digest.replies.filter(({ at }) => at > note.at && note.plan !== null && planAt(id, at) === note.plan),
    );
    const items = note.items.filter(({ text }) => !replies.some(({ item }) => item === text));
    return items.length === 0 && note.items.length > 0 ? [] : [{ ...note, items }];
  };
  return [...inTranscripts, ...masked(outliving)].filter((note) => !isReplaced(note)).flatMap(unanswered);
}
