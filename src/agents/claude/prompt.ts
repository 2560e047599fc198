// What may be typed into a session's prompt, and when. Keys that reach a dialog can answer it.
import type { TrackedPlan } from "../../core/progress/tracked";
import type { Registration } from "../../core/session/registry";
import { oneLine } from "../../core/text";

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

// The one slash command that Waypoint puts into a prompt.

/** What Claude Code expands in a command's argument, and what a terminal obeys or hides. */
const ACTIVE = /[`!@$\p{Cc}\u202a-\u202e\u2066-\u2069]|[^\S ]|(?<= ) /gu;

const escapedString = (text: string): string =>
  JSON.stringify(text).replace(ACTIVE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Text that Waypoint composed, and that Claude Code is meant to run once the user sends it. */
export interface SlashCommand {
  line: string;
}

/** With no path, the skill takes the plan from the conversation. */
export const reviewCommand = ({ path, onDisk }: Pick<TrackedPlan, "path" | "onDisk">): SlashCommand => ({
  line: `/waypoint:review ${onDisk && path !== null ? escapedString(path) : ""}`,
});
