import type { TrackedPlan } from "../progress/tracked";
import type { SessionSummary } from "../session/summary";
import type { Subject } from "./intent";
import type { Snapshot } from "./snapshot";

/** What the user has shown an interest in. */
export interface Interest {
  pinned: Subject | null;
  /** The session that runs in the active terminal. */
  inTerminal: string | null;
}

export interface Focus {
  plan: TrackedPlan | null;
  session: SessionSummary | null;
  pinned: boolean;
}

const isLive = (session: SessionSummary): boolean => session.state !== "ended";

/** By the user's prompts and never by the agents' writes, so two busy sessions cannot make the panel flip. */
function lastPrompted(sessions: readonly SessionSummary[]): SessionSummary | null {
  const promptedAt = (session: SessionSummary): number => session.promptedAt ?? 0;
  return sessions.toSorted((a, b) => promptedAt(b) - promptedAt(a) || a.id.localeCompare(b.id))[0] ?? null;
}

/** The pinned plan or session, else the session in the active terminal, else the one that the user last prompted. */
export function focusOf({ sessions, plans }: Snapshot, { pinned, inTerminal }: Interest): Focus {
  const planOf = (session: SessionSummary | null): TrackedPlan | null =>
    plans.find(({ id }) => id === session?.plan) ?? null;
  const onPlan = (plan: TrackedPlan): Omit<Focus, "pinned"> => {
    const working = sessions.filter((session) => session.plan === plan.id);
    return {
      plan,
      session:
        working.find(({ id }) => id === inTerminal) ?? lastPrompted(working.filter(isLive)) ?? lastPrompted(working),
    };
  };

  const pinnedPlan = plans.find(({ id }) => pinned?.kind === "plan" && id === pinned.id);
  if (pinnedPlan) return { ...onPlan(pinnedPlan), pinned: true };
  const pinnedSession = sessions.find(({ id }) => pinned?.kind === "session" && id === pinned.id);
  if (pinnedSession) return { plan: planOf(pinnedSession), session: pinnedSession, pinned: true };

  // A script's `claude -p` is not the user prompting.
  const attended = sessions.filter(({ registration }) => registration?.driver !== "program");
  const session =
    sessions.find(({ id }) => id === inTerminal) ?? lastPrompted(attended.filter(isLive)) ?? lastPrompted(sessions);
  const plan = planOf(session);
  if (plan !== null) return { plan, session, pinned: false };
  // After /clear or a fresh start there is nothing to say of the session yet, so the plan in hand stays on show.
  const inHand = plans.find(({ finished }) => !finished) ?? (session === null ? plans[0] : undefined);
  if (inHand === undefined || (session !== null && session.promptedAt !== null && isLive(session)))
    return { plan, session, pinned: false };
  if (session !== null && isLive(session)) return { plan: inHand, session, pinned: false };
  return inHand.activeAt >= (session?.activeAt ?? 0)
    ? { ...onPlan(inHand), pinned: false }
    : { plan, session, pinned: false };
}
