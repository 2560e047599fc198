// What may be typed into a session's prompt, and when. Keys that reach a dialog can answer it.

import { stripControls } from "../../core/base/text";
import type { TrackedPlan } from "../../core/progress/tracked";
import type { Registration } from "../../core/session/registry";
import { hasTerminalInterface } from "../../core/session/registry";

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
export function pasteObstacle(registration: Registration): string | null {
  if (!registration.verified) return "Waypoint cannot check on that session";
  // Its terminal shows another job, or the agent view, where text starts a new task.
  if (registration.offScreen) return "that session is in the background. Open it in a terminal first";
  if (!hasTerminalInterface(registration)) return "that session has no prompt in a terminal";
  return OBSTACLES[registration.activity];
}

/** Lines with no control characters. Claude Code runs what starts with `!` or `/`, so such a text goes in quotes. */
export function promptText(text: string): string {
  const lines = text.replace(/\r\n?|[\u2028\u2029]/g, "\n").replaceAll("\t", "    ");
  const plain = stripControls(lines).trim();
  return /^[!/]/.test(plain) ? `“${plain}”` : plain;
}

/** The markers tell Claude Code that this is text, and not keys: a newline between them is not Enter. */
const bracketed = (text: string): string => `\x1b[200~${text}\x1b[201~`;

/**
 * After `!`, Enter gives the prompt to a shell, which would obey the `>` and backticks of quoted code. Nothing outside
 * shows that mode. A word after brackets is a syntax error, so a shell runs none of a text that starts with this.
 */
const NO_COMMAND = "(via Waypoint):";

/**
 * What to send to the terminal. The prompt may hold a draft, which cannot be seen from outside, so a space goes on each
 * side of a text. A slash command runs only from the prompt's first column.
 */
export const pasteOf = (text: string | SlashCommand): string =>
  bracketed(typeof text === "string" ? ` ${NO_COMMAND} ${promptText(text)} ` : text.line);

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
