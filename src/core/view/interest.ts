// Follows what the user turns to, from one snapshot to the next.

import type { Subject } from "../base/subject";
import type { SessionSummary } from "../progress/summary";
import type { Registration } from "../session/registry";

/** What the user has shown an interest in. */
export interface Interest {
  pinned: Subject | null;
  /** The session that runs in the active terminal, or in the last one that had a session. */
  inTerminal: string | null;
  /** The session that the user selected in a list. For the moment it comes before the pin. */
  selected?: string | null;
}

/** A session that the user turned to at some time. */
interface Visit {
  session: string;
  at: number;
}

const isSameProcess = (one: Registration, other: Registration | null): boolean =>
  one.pid === other?.pid && one.startedAt === other.startedAt;

/** A script's `claude -p` is not the user. */
const isOvertaken = ({ session, at }: Visit, sessions: readonly SessionSummary[]): boolean =>
  sessions.some(
    ({ id, promptedAt, registration }) =>
      id !== session && registration !== null && registration.driver !== "program" && (promptedAt ?? 0) > at,
  );

export class InterestTracker {
  private selected: Visit | null = null;
  private inTerminal: Visit | null = null;
  /** Those of the sessions of interest, as last seen alive. */
  private processes = new Map<string, Registration>();

  /** Lasts until the user turns to a session's terminal, or prompts another session. */
  select(session: string, now: number): void {
    this.selected = { session, at: now };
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
