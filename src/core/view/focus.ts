import { isWithin } from "../base/paths";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan } from "../progress/tracked";
import type { PullRef } from "../pulls/reference";
import { pullsToFollow, type Snapshot } from "../queue/snapshot";
import type { Interest } from "./interest";

export interface Focus {
  plan: TrackedPlan | null;
  session: SessionSummary | null;
  pinned: boolean;
}

export const pullsOnShow = ({ plan, session }: Focus): PullRef[] =>
  pullsToFollow({ plans: plan ? [plan] : [], sessions: session ? [session] : [] });

const isLive = (session: SessionSummary): boolean => session.state !== "ended";

/** By the user's prompts and never by the agents' writes, so two busy sessions cannot make the panel flip. */
function lastPrompted(sessions: readonly SessionSummary[]): SessionSummary | null {
  const promptedAt = (session: SessionSummary): number => session.promptedAt ?? 0;
  return sessions.toSorted((a, b) => promptedAt(b) - promptedAt(a) || a.id.localeCompare(b.id))[0] ?? null;
}

/** An unfinished plan stays in the panel until a session has something later to say, as one has not just after /clear. */
function outranks(plan: TrackedPlan, session: SessionSummary | null): boolean {
  if (session === null) return true;
  if (plan.finished || session.plan !== null) return false;
  return isLive(session) ? session.promptedAt === null : plan.activeAt >= session.activeAt;
}

/** The selected session, else what is pinned, else the terminal's session, else the one that the user last prompted. */
export function focusOf({ sessions, plans, search }: Snapshot, { pinned, inTerminal, selected }: Interest): Focus {
  const withPlan = (session: SessionSummary | null): Omit<Focus, "pinned"> => ({
    plan: plans.find(({ id }) => id === session?.plan) ?? null,
    session,
  });
  const withSession = (plan: TrackedPlan): Omit<Focus, "pinned"> => {
    const working = sessions.filter((session) => session.plan === plan.id);
    const session = working.find(({ id }) => id === inTerminal) ?? lastPrompted(working.filter(isLive));
    return { plan, session: session ?? lastPrompted(working) };
  };

  // Other folders' sessions join the queue but do not take the panel, and a script's `claude -p` is not the user.
  const isHere = ({ cwd }: { cwd: string }): boolean =>
    search?.folders?.some((folder) => isWithin(cwd, folder)) ?? true;
  const planInHand = (among: readonly TrackedPlan[]): TrackedPlan | undefined =>
    among.find((plan) => isHere(plan) && !plan.finished) ?? among.find(isHere);
  /** A live session with no prompt yet stands for the unfinished plan that no other live session has. */
  const withOwnPlan = (session: SessionSummary): Omit<Focus, "pinned"> => {
    if (!isLive(session) || !isHere(session) || session.promptedAt !== null) return withPlan(session);
    const taken = new Set(sessions.filter(isLive).map(({ plan }) => plan));
    const plan = planInHand(plans.filter(({ id }) => !taken.has(id)));
    return plan && outranks(plan, session) ? { plan, session } : withPlan(session);
  };

  const pinnedSession = sessions.find(({ id }) => pinned?.kind === "session" && id === pinned.id);
  const selectedSession = sessions.find(({ id }) => id === selected);
  if (selectedSession) return { ...withOwnPlan(selectedSession), pinned: selectedSession === pinnedSession };
  const pinnedPlan = plans.find(({ id }) => pinned?.kind === "plan" && id === pinned.id);
  if (pinnedPlan) return { ...withSession(pinnedPlan), pinned: true };
  if (pinnedSession) return { ...withOwnPlan(pinnedSession), pinned: true };

  const here = sessions.filter(isHere);
  const attended = here.filter((one) => isLive(one) && one.registration?.driver !== "program");
  const session = sessions.find(({ id }) => id === inTerminal) ?? lastPrompted(attended) ?? lastPrompted(here);
  if (session && isLive(session)) return { ...withOwnPlan(session), pinned: false };
  const inHand = planInHand(plans);
  return { ...(inHand && outranks(inHand, session) ? withSession(inHand) : withPlan(session)), pinned: false };
}
