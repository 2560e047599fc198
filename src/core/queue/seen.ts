// VS Code does not say whether a terminal is visible or has the focus, so that is judged by what the user last did.
import type { SessionSummary } from "../progress/summary";

/** What one window knows of its user. A time is 0 until that act has happened. */
export interface Attention {
  windowFocused: boolean;
  inActiveTerminal: SessionSummary | undefined;
  terminalActivatedAt: number;
  editorUsedAt: number;
}

/**
 * The session in the focused window's active terminal, if the user's last known act, however long ago, was to activate
 * or prompt it and not to use an editor.
 */
export function seenSession(attention: Attention): string | null {
  const { windowFocused, inActiveTerminal: session, terminalActivatedAt, editorUsedAt } = attention;
  if (!windowFocused || session === undefined) return null;
  return Math.max(terminalActivatedAt, session.typedAt) > editorUsedAt ? session.id : null;
}
