// Decides which waits deserve a notification.
import { pullKey } from "../pulls/reference";
import type { Snapshot } from "./snapshot";
import { isCertain, type Wait } from "./waits";

/** Which kinds of wait notify. One that is left out does. */
type AlertKinds = Partial<Record<Wait["kind"], boolean>>;

/** What one window has seen since it began to look. */
export interface AlertHistory {
  since: number;
  kinds: AlertKinds;
  /** The keys of the incidents that are no longer news. */
  known: ReadonlySet<string>;
  /** The pull requests that a forge has spoken of since then. */
  polled: ReadonlySet<string>;
}

export const incidentKeys = ({ key, covers }: Wait): string[] => [key, ...covers];

const isAmong = (wait: Wait, keys: ReadonlySet<string>): boolean => incidentKeys(wait).some((key) => keys.has(key));

const isWanted = (wait: Wait, kinds: AlertKinds): boolean => isCertain(wait) && kinds[wait.kind] !== false;

/** Takes all that waits now as old. */
export function startAlertHistory(snapshot: Snapshot, kinds: AlertKinds, now: number): AlertHistory {
  const known = new Set([...snapshot.waits, ...snapshot.dismissed].filter(isCertain).flatMap(incidentKeys));
  return { since: now, kinds, known, polled: new Set() };
}

/** The waits that are news in this snapshot, and the history that has seen them. */
export function updateAlertHistory(history: AlertHistory, snapshot: Snapshot): { history: AlertHistory; news: Wait[] } {
  const wanted = snapshot.waits.filter((wait) => isWanted(wait, history.kinds));
  // A change between two polls is news whatever its date, since the end of a stack's parent has none.
  const wasThereBefore = (wait: Wait): boolean =>
    wait.since < history.since && !(wait.kind === "pull" && history.polled.has(pullKey(wait.pull)));
  const polled = [...snapshot.pulls].flatMap(([key, { seen }]) => (seen && seen.at >= history.since ? key : []));
  const seen = [...wanted, ...snapshot.dismissed.filter(isCertain)].flatMap(incidentKeys);
  return {
    news: wanted.filter((wait) => !isAmong(wait, history.known) && !wasThereBefore(wait)),
    history: {
      ...history,
      known: new Set([...history.known, ...seen]),
      polled: new Set(polled),
    },
  };
}

/** The rows that still stand for a burst's news when it ends. */
export function stillWaiting(burst: readonly Wait[], { waits }: Snapshot): Wait[] {
  const keys = new Set(burst.map(({ key }) => key));
  return waits.filter((wait) => isCertain(wait) && isAmong(wait, keys));
}

// A window knows only the sessions in its own queue, so it cannot keep other windows quiet about the rest.
/** A terminal shows all that its session waits for, but nothing of what a forge says. */
export const isVisible = (wait: Wait, seenSession: string | null): boolean =>
  wait.kind !== "pull" && wait.session !== null && wait.session === seenSession;

/** A terminal that is thought to be in sight may be hidden, so its wait notifies once it has stood for this long. */
export const IN_SIGHT_MS = 20_000;

/** How long a burst lasts. The first window to end its burst notifies, so the best placed has the shortest. */
export const burstLength = ({ focused, hasTerminal }: { focused: boolean; hasTerminal: boolean }): number =>
  focused ? 1500 : hasTerminal ? 2000 : 2500;
