// The panel is about one session. This file decides which waits are that session's.
import type { Snapshot } from "../../queue/snapshot";
import { answeredIn, isCertain, type Wait } from "../../queue/waits";
import type { Focus } from "../focus";
import type { PanelView } from "../viewModel";

/** The session whose panel has the wait's card. Null when no listed session has it. */
export function sessionWithCard(wait: Wait, snapshot: Snapshot, focus: Focus): string | null {
  const live = answeredIn(wait, snapshot);
  if (live !== null) return live;
  // A plan's pull requests, notes and blocked steps outlast the session that left them.
  if (wait.plan !== null && wait.plan === focus.plan?.id) return focus.session?.id ?? null;
  return snapshot.sessions.find(({ id }) => id === wait.session)?.id ?? null;
}

/** A wait of no listed session keeps its card, since no other panel would show it. */
export function splitWaits(snapshot: Snapshot, focus: Focus): { own: Wait[]; elsewhere: PanelView["elsewhere"] } {
  const shown = focus.session?.id ?? null;
  const own = snapshot.waits.filter((wait) => [null, shown].includes(sessionWithCard(wait, snapshot, focus)));
  const waiting = [
    ...new Set(snapshot.waits.filter(isCertain).flatMap((wait) => sessionWithCard(wait, snapshot, focus) ?? [])),
  ];
  // Each click goes on from the session on show, so that clicks reach them all.
  const after = shown === null ? 0 : waiting.indexOf(shown) + 1;
  const others = [...waiting.slice(after), ...waiting.slice(0, after)].filter((id) => id !== shown);
  const [next] = others;
  if (next === undefined) return { own, elsewhere: null };
  return {
    own,
    elsewhere: {
      label: others.length === 1 ? "1 other needs you" : `${others.length} others need you`,
      hint: `Show “${snapshot.sessions.find(({ id }) => id === next)?.title}”`,
      intent: { kind: "showSession", session: next },
    },
  };
}
