// The panel is about one session. This file decides which waits are that session's.
import type { Snapshot } from "../../queue/snapshot";
import { answeredIn, type Wait } from "../../queue/waits";
import type { Focus } from "../focus";
import type { Intent } from "../intent";
import { type Entry, entriesIn, sessionWith } from "../sessions/groups";
import { titleOf } from "../sessions/listRow";
import type { PanelView } from "../viewModel";

/** Turns the panel to a wait's card. */
export function showIntent(wait: Wait, snapshot: Snapshot): Intent {
  const session = sessionWith(wait, snapshot);
  return session === null ? { kind: "showWait", key: wait.key } : { kind: "showSession", session };
}

function hasCard(wait: Wait, snapshot: Snapshot, { plan, session, wait: selected }: Focus): boolean {
  if (wait.key === selected || sessionWith(wait, snapshot) === session?.id) return true;
  // A plan's pull requests, notes and blocked steps outlast the session that left them.
  return wait.plan === plan?.id && answeredIn(wait, snapshot) === null;
}

/** The others are the rows under Needs you that have no card here. */
export function splitWaits(snapshot: Snapshot, focus: Focus): { own: Wait[]; elsewhere: PanelView["elsewhere"] } {
  const own = snapshot.waits.filter((wait) => hasCard(wait, snapshot, focus));
  const isFocused = (row: Entry): boolean =>
    row.kind === "session" ? row.session.id === focus.session?.id : row.wait.key === focus.wait;
  const rows = entriesIn("needsYou", snapshot);
  // Each click goes on from the row on show, so that clicks reach them all.
  const after = rows.findIndex(isFocused) + 1;
  const others = [...rows.slice(after), ...rows.slice(0, after)].filter(({ wait }) => !own.some((one) => one === wait));
  const [next] = others;
  if (!next?.wait) return { own, elsewhere: null };
  return {
    own,
    elsewhere: {
      label: others.length === 1 ? "1 other needs you" : `${others.length} others need you`,
      hint: `Show “${titleOf(next)}”`,
      intent: showIntent(next.wait, snapshot),
    },
  };
}
