import { entriesOf } from "../../core/progress/plans";
import type { JoinedSession } from "../../core/session/joined";
import { hashOf } from "../../store/cache";
import type { Changes } from "./followedPlans";

interface PlanEventHashes {
  edits: string;
  others: string;
}

function planEventHashes(session: JoinedSession): PlanEventHashes {
  const entries = entriesOf(session);
  const hash = (edits: boolean): string =>
    hashOf(JSON.stringify(entries.filter(({ event }) => (event.kind === "edited") === edits)));
  return { edits: hash(true), others: hash(false) };
}

/** Tells which sessions differ from the last time that it was asked. */
export class SessionChanges {
  /** Only a live session's plan events are compared: an ended one seldom changes. */
  private seen = new Map<string, { state: string; planEvents: PlanEventHashes | null }>();

  next(joined: ReadonlyMap<string, JoinedSession>): Pick<Changes, "sessions" | "history" | "edits"> {
    const before = this.seen;
    const sessions = new Set([...before.keys()].filter((id) => !joined.has(id)));
    let history = sessions.size > 0;
    let edits = false;
    this.seen = new Map();
    for (const [id, session] of joined) {
      const state = session.revision + JSON.stringify(session.registration);
      const known = before.get(id);
      if (known?.state === state) {
        this.seen.set(id, known);
        continue;
      }
      const planEvents = session.registration && planEventHashes(session);
      this.seen.set(id, { state, planEvents });
      sessions.add(id);
      history ||= planEvents === null || planEvents.others !== known?.planEvents?.others;
      edits ||= planEvents?.edits !== known?.planEvents?.edits;
    }
    return { sessions, history, edits };
  }
}
