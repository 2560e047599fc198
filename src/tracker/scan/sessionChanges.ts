import { entriesOf } from "../../core/progress/plans";
import type { JoinedSession } from "../../core/session/joined";
import { hashOf } from "../../store/cache";
import type { Changes } from "./followedPlans";

/** Tells which sessions differ from the last time that it was asked. */
export class SessionChanges {
  /** Only a live session's plan events are compared: an ended one seldom changes. */
  private seen = new Map<string, { state: string; planEvents: string | null }>();

  next(joined: ReadonlyMap<string, JoinedSession>): Pick<Changes, "sessions" | "history"> {
    const before = this.seen;
    const sessions = new Set([...before.keys()].filter((id) => !joined.has(id)));
    let history = sessions.size > 0;
    this.seen = new Map();
    for (const [id, session] of joined) {
      const state = session.revision + JSON.stringify(session.registration);
      const known = before.get(id);
      if (known?.state === state) {
        this.seen.set(id, known);
        continue;
      }
      const planEvents = session.registration && hashOf(JSON.stringify(entriesOf(session)));
      this.seen.set(id, { state, planEvents });
      sessions.add(id);
      history ||= planEvents === null || planEvents !== known?.planEvents;
    }
    return { sessions, history };
  }
}
