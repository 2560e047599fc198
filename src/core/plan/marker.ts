import { STEP_STATUSES, type StepStatus } from "./plan";

export const MARKERS: Record<StepStatus, string> = {
  pending: "[ ]",
  active: "[~]",
  done: "[x]",
  blocked: "[!]",
  skipped: "[-]",
};

/** Takes a leading marker off a plain text. `status` is null when there is none. */
export function splitMarker(text: string): { status: StepStatus | null; rest: string } {
  const marker = text.slice(0, 3).toLowerCase();
  const status = STEP_STATUSES.find((one) => MARKERS[one] === marker);
  return status ? { status, rest: text.slice(3).replace(/^ /, "") } : { status: null, rest: text };
}
