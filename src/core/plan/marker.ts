import type { StepStatus } from "./plan";

const STATUS_BY_SIGN: Record<string, StepStatus> = {
  " ": "pending",
  "~": "active",
  x: "done",
  "!": "blocked",
  "-": "skipped",
};

/** Takes a leading marker off a plain text. `status` is null when there is none. */
export function splitMarker(text: string): { status: StepStatus | null; rest: string } {
  const [marker = "", sign = ""] = /^\[(.)\] ?/.exec(text) ?? [];
  const status = STATUS_BY_SIGN[sign.toLowerCase()];
  return status ? { status, rest: text.slice(marker.length) } : { status: null, rest: text };
}
