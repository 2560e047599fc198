import type { SessionSummary } from "../session/summary";
import type { Focus } from "./focus";
import { SESSION_ICONS, WAIT_ICONS } from "./icons";
import type { SessionRow } from "./panel";
import type { Snapshot } from "./snapshot";
import { fraction, tallyOf } from "./tally";
import { isCertain } from "./waits";

export function sessionRow(session: SessionSummary, { waits, plans }: Snapshot): SessionRow {
  const wait = waits.find((one) => one.session === session.id && one.kind !== "pull");
  const icon = wait ? WAIT_ICONS[wait.kind] : SESSION_ICONS[session.state];
  const tally = tallyOf(plans.find(({ id }) => id === session.plan)?.steps ?? session.tasks);
  return {
    id: session.id,
    title: session.title,
    icon,
    state: tally.total === 0 ? icon.meaning : `${icon.meaning} · ${fraction(tally)}`,
    since: wait?.since ?? session.activeAt,
    waiting: wait !== undefined && isCertain(wait),
    show: { kind: "pinSubject", subject: { kind: "session", id: session.id } },
  };
}

/** The live sessions that are not on show. Their order is that of their starts, so that rows stay where they are. */
export function otherSessionRows(snapshot: Snapshot, focus: Focus): SessionRow[] {
  const startedAt = ({ registration }: SessionSummary): number => registration?.startedAt ?? 0;
  return snapshot.sessions
    .filter((session) => session !== focus.session && session.state !== "ended")
    .sort((a, b) => startedAt(a) - startedAt(b))
    .map((session) => sessionRow(session, snapshot))
    .sort((a, b) => Number(b.waiting) - Number(a.waiting));
}
