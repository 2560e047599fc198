// What may be typed into a session's prompt, and when. Keys that reach a dialog can answer it.
import type { Registration } from "../session/registry";
import { oneLine } from "../text";

const DIALOG_OPEN = "a dialog is open in that session. Answer it first";

const OBSTACLES: Record<Registration["activity"], string | null> = {
  starting: "that session is still starting",
  menu: "a menu is open in that session. Close it first",
  permission: DIALOG_OPEN,
  question: DIALOG_OPEN,
  busy: null,
  background: null,
  idle: null,
};

/** Why nothing may be pasted into this process now, or null if it may. */
export function pasteObstacle(registration: Registration | null): string | null {
  if (registration === null) return "that session has ended";
  if (!registration.verified) return "Waypoint cannot check on that session";
  if (registration.driver !== "terminal") return "that session has no prompt in a terminal";
  return OBSTACLES[registration.activity];
}

/** One line of plain text. Claude Code runs what starts with `!` or `/`, so such a line goes in quotes. */
export function promptText(text: string): string {
  const line = oneLine(text);
  const spaceToTypeAfter = text.endsWith(" ") ? " " : "";
  return `${/^[!/]/.test(line) ? `“${line}”` : line}${spaceToTypeAfter}`;
}

/** The markers tell Claude Code that this is text, and not keys. */
export const bracketed = (line: string): string => `\x1b[200~${line}\x1b[201~`;
