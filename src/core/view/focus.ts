import { isWithin } from "../base/paths";
import type { Subject } from "../base/subject";
import type { SessionSummary } from "../progress/summary";
import type { TrackedPlan } from "../progress/tracked";
import type { PullRef } from "../pulls/reference";
import { pullsToFollow, type Snapshot } from "../queue/snapshot";
import type { Registration } from "../session/registry";

// Follows what the user turns to, from one snapshot to the next.

/** What the user has shown an interest in. */
interface Interest {
  pinned: Subject | null;
  /** The session that runs in the active terminal, or in the last one that had a session. */
  inTerminal: string | null;
  /** When the user last turned to a terminal. */
  terminalUsedAt?: number;
  /** The session that the user selected in a list, or the key of a wait that has none. It comes before the pin. */
  selected?: string | null;
}

/** A session that the user turned to at some time. */
interface Visit {
  session: string;
  at: number;
}

const isSameProcess = (one: Registration, other: Registration | null): boolean =>
  one.pid === other?.pid && one.startedAt === other.startedAt;

/** When the user last prompted a live session, or began or resumed it. A script's `claude -p` is not the user. */
function turnedToAt({ promptedAt, registration }: SessionSummary): number {
  if (registration === null || registration.driver === "program") return 0;
  // Claude Code starts a background job's process again by itself.
  return Math.max(promptedAt ?? 0, registration.driver === "background" ? 0 : registration.startedAt);
}

const isOvertaken = ({ session, at }: Visit, sessions: readonly SessionSummary[]): boolean =>
  sessions.some((other) => other.id !== session && turnedToAt(other) > at);

export class InterestTracker {
  private selected: Visit | null = null;
  private inTerminal: Visit | null = null;
  /** The processes of the sessions of interest, as last seen alive. */
  private processes = new Map<string, Registration>();

  /** Lasts until the user turns to a session's terminal, or prompts, resumes or answers another session. */
  select(session: string, now: number): void {
    this.selected = { session, at: now };
  }

  noteAnswers(sessions: readonly string[]): void {
    if (sessions.some((id) => id !== this.selected?.session)) this.deselect();
  }

  deselect(): void {
    this.selected = null;
  }

  /** `active` is the session in the active terminal. The pin that comes back may have moved to another session. */
  next(sessions: readonly SessionSummary[], pinned: Subject | null, active: string | null, now: number): Interest {
    const processOf = (session: string): Registration | null =>
      sessions.find(({ id }) => id === session)?.registration ?? null;
    const before = this.processes;
    this.processes = new Map();
    // After /clear, the same process goes on with a new session.
    const follow = (session: string): string => {
      const process = processOf(session) ?? before.get(session);
      if (process === undefined) return session;
      const next = processOf(session) ? null : sessions.find((one) => isSameProcess(process, one.registration));
      this.processes.set(next?.id ?? session, process);
      return next?.id ?? session;
    };
    const carriedOn = (visit: Visit | null): Visit | null => {
      const followed = visit && { ...visit, session: follow(visit.session) };
      return followed && !isOvertaken(followed, sessions) ? followed : null;
    };

    this.selected = carriedOn(this.selected);
    const last = carriedOn(active === null ? this.inTerminal : { session: active, at: now });
    this.inTerminal = last && processOf(last.session) ? last : null;
    return {
      pinned: pinned?.kind === "session" ? { kind: "session", id: follow(pinned.id) } : pinned,
      inTerminal: active ?? this.inTerminal?.session ?? null,
      selected: this.selected?.session ?? null,
    };
  }
}

export interface Focus {
  plan: TrackedPlan | null;
  session: SessionSummary | null;
  pinned: boolean;
  /** The key of a selected wait that has no session. */
  wait?: string;
}

export const pullsOnShow = ({ plan, session }: Focus): PullRef[] =>
  pullsToFollow({ plans: plan ? [plan] : [], sessions: session ? [session] : [] });

const isLive = (session: SessionSummary): boolean => session.state !== "ended";

/** The user's prompts decide, and never the agents' writes, so two busy sessions cannot make the panel flip. */
function lastPrompted(sessions: readonly SessionSummary[]): SessionSummary | null {
  const promptedAt = (session: SessionSummary): number => session.promptedAt ?? 0;
  return sessions.toSorted((a, b) => promptedAt(b) - promptedAt(a) || a.id.localeCompare(b.id))[0] ?? null;
}

/** A terminal stays active while the user types in Anthropic's chat panel, so a later prompt there outweighs it. */
function attendedTo(inTerminal: SessionSummary, usedAt: number, others: readonly SessionSummary[]): SessionSummary {
  const inChat = lastPrompted(others.filter(({ registration }) => registration?.driver === "vscode"));
  return inChat && (inChat.promptedAt ?? 0) > Math.max(usedAt, inTerminal.promptedAt ?? 0) ? inChat : inTerminal;
}

/** An unfinished plan stays in the panel until a session has something later to say, as one has not just after /clear. */
function outranks(plan: TrackedPlan, session: SessionSummary | null): boolean {
  if (session === null) return true;
  if (plan.finished || session.plan !== null) return false;
  return isLive(session) ? session.promptedAt === null : plan.activeAt >= session.activeAt;
}

/** What is selected, else what is pinned, else the terminal's session, else the one that the user last prompted. */
export function focusOf({ sessions, plans, waits, search }: Snapshot, interest: Interest): Focus {
  const { pinned, inTerminal, terminalUsedAt = 0, selected } = interest;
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
  const wait = waits.find(({ key }) => key === selected);
  if (wait)
    return { plan: plans.find(({ id }) => id === wait.plan) ?? null, session: null, pinned: false, wait: wait.key };
  const pinnedPlan = plans.find(({ id }) => pinned?.kind === "plan" && id === pinned.id);
  if (pinnedPlan) return { ...withSession(pinnedPlan), pinned: true };
  if (pinnedSession) return { ...withOwnPlan(pinnedSession), pinned: true };

  const here = sessions.filter(isHere);
  const attended = here.filter((one) => isLive(one) && one.registration?.driver !== "program");
  const terminalSession = sessions.find(({ id }) => id === inTerminal);
  const session = terminalSession
    ? attendedTo(terminalSession, terminalUsedAt, attended)
    : (lastPrompted(attended) ?? lastPrompted(here));
  if (session && isLive(session)) return { ...withOwnPlan(session), pinned: false };
  const inHand = planInHand(plans);
  return { ...(inHand && outranks(inHand, session) ? withSession(inHand) : withPlan(session)), pinned: false };
}
