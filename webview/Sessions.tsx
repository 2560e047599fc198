import type { ReactNode } from "react";
import type { SessionRow } from "../src/core/view/panel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, Ornament } from "./controls";
import { hasFolded } from "./fold";

export function Sessions({ sessions, fold, unfold }: { sessions: SessionRow[] } & Folding): ReactNode {
  if (sessions.length === 0) return null;
  const waiting = sessions.filter((session) => session.waiting).length;
  const tally = waiting > 0 && <span className="aside toned" data-tone="attention">{`${waiting} waiting`}</span>;
  if (hasFolded(fold, "sessions")) {
    return (
      <section className="row muted" aria-label="Other sessions">
        <Ornament name="terminal" />
        <button type="button" className="label" title="Show all sessions" aria-expanded={false} onClick={unfold}>
          {sessions.length === 1 ? "1 other session" : `${sessions.length} other sessions`}
        </button>
        {tally}
      </section>
    );
  }
  return (
    <section className="ruled" aria-label="Other sessions">
      <div className="row">
        <h2 className="label">Other sessions</h2>
        {tally}
      </div>
      <ul>
        {sessions.map((session) => (
          <li key={session.id} className="row">
            <Glyph icon={session.icon} />
            <Label hint={session.title} intent={session.show} />
            <span className="aside">
              {session.state} · <Age since={session.since} />
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
