import type { SessionSummary } from "../../progress/summary";
import type { Snapshot } from "../../queue/snapshot";
import { isCertain } from "../../queue/waits";
import type { Registration } from "../../session/registry";
import { iconOfWait, SESSION_ICONS, STALL_ICONS } from "../icons";
import { stallOf } from "../now";
import { fraction, tallyOf } from "../tally";
import type { SessionRow } from "../viewModel";

export function sessionRow(session: SessionSummary, { waits, plans }: Snapshot): SessionRow {
  const wait = waits.find((one) => one.session === session.id && one.kind !== "pull");
  const stall = stallOf(session);
  const icon = wait ? iconOfWait(wait) : stall ? STALL_ICONS[stall] : SESSION_ICONS[session.state];
  const tally = tallyOf(plans.find(({ id }) => id === session.plan)?.steps ?? session.tasks);
  return {
    id: session.id,
    title: session.title,
    icon,
    state: tally.total === 0 ? icon.meaning : `${icon.meaning} · ${fraction(tally)}`,
    since: wait?.since ?? session.activeAt,
    waiting: wait !== undefined && isCertain(wait),
  };
}

const PLACES: Record<Registration["driver"], string> = {
  background: "in the background",
  vscode: "in Claude Code's own panel",
  editor: "in another app",
  program: "under a script, which alone can answer it",
  terminal: "in a terminal outside this window",
};

/** Where a session runs that is in none of this window's terminals. `underEditor`: this editor is its ancestor. */
export function sessionLocation({ verified, driver, cwd, pid }: Registration, underEditor: boolean): string {
  if (!verified) return `That session runs in a container or on another machine, in ${cwd}.`;
  const place = driver === "terminal" && underEditor ? "in a terminal of another window" : PLACES[driver];
  return `That session runs ${place}. It is process ${pid}, in ${cwd}.`;
}
