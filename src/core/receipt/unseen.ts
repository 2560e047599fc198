import type { PlanWork } from "../progress/record";
import type { JoinedSession } from "../session/joined";

/** A sentence for each kind of change that the record cannot show. */
export function unseenIn(work: readonly PlanWork[], _sessions: readonly JoinedSession[]): string[] {
  const isLost = work.some((one) => one.kind === "edit" && one.source === undefined);
  return isLost ? ["A transcript is gone, so only its counts and outcomes are left."] : [];
}
