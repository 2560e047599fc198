// What the box of a list entry says. Other tools write more kinds of box than a heading's five markers.
import { plainText } from "./inline";
import { type StepStatus, splitMarker } from "./statuses";

/** `[>]` is put off until later. */
const OTHER_BOXES: Record<string, StepStatus> = { "[/]": "active", "[>]": "pending" };
const KIRO_TASK = /^\[.\]\*? \d/;
const KIRO_REQUIREMENTS = /^[_*]+requirements:/im;

/** Takes a leading box off a plain text. `status` is null when there is none. */
export function splitBox(text: string): { status: StepStatus | null; rest: string } {
  const status = OTHER_BOXES[text.slice(0, 3)];
  return status ? { status, rest: text.slice(3).replace(/^ /, "") } : splitMarker(text);
}

/** Kiro numbers its tasks, and ties them to requirements. */
export const areKiroTasks = (entries: readonly { markdown: string }[]): boolean =>
  [KIRO_TASK, KIRO_REQUIREMENTS].every((sign) => entries.some(({ markdown }) => sign.test(markdown)));

/** Null for an entry without a box. To Kiro, `[-]` is in progress. */
export function boxOf(markdown: string, isKiro: boolean): StepStatus | null {
  const status = /^\\?\[/.test(markdown) ? splitBox(plainText(markdown)).status : null;
  return isKiro && status === "skipped" ? "active" : status;
}
