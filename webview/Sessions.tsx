import type { ReactNode } from "react";
import type { SessionRow } from "../src/core/view/viewModel";
import { Ornament } from "./controls";
import { post } from "./host";

export function Sessions({ sessions }: { sessions: SessionRow[] }): ReactNode {
  if (sessions.length === 0) return null;
  const waiting = sessions.filter((session) => session.waiting).length;
  return (
    <section className="ruled" data-open={false} aria-label="Other sessions">
      <div className="row heading">
        <h2>
          <button
            type="button"
            title="Open the Sessions view"
            onClick={() => post({ kind: "command", name: "sessions.focus" })}
          >
            <Ornament name="list-tree" />
            Other sessions
          </button>
        </h2>
        {waiting > 0 ? (
          <span className="aside toned" data-tone="attention">
            {waiting} <span className="when-wide">{waiting === 1 ? "needs you" : "need you"}</span>
          </span>
        ) : (
          <span className="aside">{sessions.length}</span>
        )}
      </div>
    </section>
  );
}
