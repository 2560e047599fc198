// The one slash command that Waypoint puts into a prompt.
import type { TrackedPlan } from "../progress/tracked";

/** What Claude Code expands in a command's argument, and what a terminal obeys or hides. */
const ACTIVE = /[`!@$\p{Cc}\u202a-\u202e\u2066-\u2069]|[^\S ]|(?<= ) /gu;

const inertString = (text: string): string =>
  JSON.stringify(text).replace(ACTIVE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Text that Waypoint composed, and that Claude Code is meant to run once the user sends it. */
export interface SlashCommand {
  line: string;
}

/** With no path, the skill takes the plan from the conversation. */
export const reviewCommand = ({ path, onDisk }: Pick<TrackedPlan, "path" | "onDisk">): SlashCommand => ({
  line: `/waypoint:review ${onDisk && path !== null ? inertString(path) : ""}`,
});
