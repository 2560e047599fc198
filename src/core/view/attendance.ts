import { type Look, lookAt } from "./digest";
import type { Snapshot } from "./snapshot";

/** A digest is about the past, so it does not stay to gather what the user then watches happen. */
export const DIGEST_SHOWN_MS = 600_000;

export interface Attendance {
  last: Look | null;
  /** The look before an absence, while its digest is on show. */
  absence: { look: Look; returnedAt: number } | null;
}

/** The user looks at the panel. `awayMs` is how long a gap has to be to count as an absence, or 0 for none to. */
export function attend({ last, absence }: Attendance, snapshot: Snapshot, now: number, awayMs: number): Attendance {
  const returned = last && awayMs > 0 && now - last.at >= awayMs ? { look: last, returnedAt: now } : absence;
  return {
    last: lookAt(snapshot, now, last),
    absence: returned && now - returned.returnedAt < DIGEST_SHOWN_MS ? returned : null,
  };
}
