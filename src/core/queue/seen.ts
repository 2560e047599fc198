// VS Code does not say whether a terminal is visible or has the focus, so that is judged by what the user last did.
import type { SessionSummary } from "../progress/summary";
import { isDialog } from "./waits";

/** The user's last turn to a terminal. `session` is null if that showed none, or if VS Code turned to it by itself. */
export interface Activation {
  at: number;
  session: string | null;
}

/** What one window knows of its user. A time is 0 until that act has happened. */
export interface Attention {
  windowFocused: boolean;
  inActiveTerminal: SessionSummary | undefined;
  activation: Activation;
  /** When the user last answered a dialog in the active terminal. */
  answeredAt: number;
  editorUsedAt: number;
}

/**
 * The session in the focused window's active terminal, if the user's last known act was to activate, prompt or answer
 * it and not to use an editor. The terminal may be hidden, so this guess only ever delays a notification.
 */
export function seenSession(attention: Attention): string | null {
  const { windowFocused, inActiveTerminal: session, activation, answeredAt, editorUsedAt } = attention;
  if (!windowFocused || session === undefined) return null;
  return Math.max(activation.at, session.typedAt, answeredAt) > editorUsedAt ? session.id : null;
}

/**
 * The session in the active terminal, if the user has turned to it, prompted it or resumed it after both its turn's end
 * and `since`. An answer is no such act: it comes before the end of its turn, however late it is noticed.
 */
export function readInTerminal(attention: Attention, since: number): string | null {
  const { windowFocused, inActiveTerminal: session, activation } = attention;
  if (!windowFocused || session === undefined) return null;
  const { id, typedAt, registration, turnEndedAt } = session;
  const actedAt = Math.max(activation.session === id ? activation.at : 0, typedAt, registration?.startedAt ?? 0);
  return actedAt > Math.max(turnEndedAt ?? 0, since) ? id : null;
}

/** The sessions whose dialog has closed between two snapshots, while their process went on. */
export function answeredBetween(before: readonly SessionSummary[], after: readonly SessionSummary[]): string[] {
  return before.flatMap(({ id, stop }) => {
    if (stop === null || !isDialog(stop)) return [];
    const now = after.find((one) => one.id === id);
    return now?.registration && now.stop?.key !== stop.key ? id : [];
  });
}
