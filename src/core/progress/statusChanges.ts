import { isSettled } from "../plan/plan";
import type { StatusChange } from "./record";
import type { IdentifiedStep } from "./stepIdentity";

export const lastStatusChange = (
  statusChanges: readonly StatusChange[],
  { id }: IdentifiedStep,
): StatusChange | undefined => statusChanges.findLast((change) => change.step === id);

/** The earlier changes, and one more for each step whose status is no longer what they say. */
export function withNewStatusChanges(
  statusChanges: readonly StatusChange[],
  steps: readonly IdentifiedStep[],
  at: number,
): StatusChange[] {
  const moved = steps.filter((step) => step.status !== (lastStatusChange(statusChanges, step)?.status ?? "pending"));
  return [...statusChanges, ...moved.map(({ id, status }) => ({ step: id, status, at }))];
}

/**
 * Leaves out the marks that the user made and took back, so that an undo restores what was there. Taking back the
 * agent's mark, or one that settled a step before any work, is kept, since it says that the step is not done.
 */
export function withoutUndone(
  statusChanges: readonly StatusChange[],
  agent: { begunAt: number; markedAt: readonly number[] },
): StatusChange[] {
  // A change has its file's time, which is near the transcript's but not the same.
  const nearestTo = (time: number): number =>
    statusChanges.reduce((best, { at }) => (Math.abs(at - time) < Math.abs(best - time) ? at : best), Infinity);
  const agentTimes = new Set(agent.markedAt.map(nearestTo));
  const isUsers = (change: StatusChange): boolean =>
    !agentTimes.has(change.at) && (change.at > agent.begunAt || !isSettled(change));
  const byStep = new Map<string, StatusChange[]>();
  for (const change of statusChanges) {
    const earlier = byStep.get(change.step) ?? [];
    const restored = earlier.findLastIndex(({ status }) => status === change.status);
    // A step that is blocked again is a new incident, and must notify again.
    const isReturn = change.status === "pending" || (restored >= 0 && change.status !== "blocked");
    const isUndo = isReturn && [...earlier.slice(restored + 1), change].every(isUsers);
    byStep.set(change.step, isUndo ? earlier.slice(0, restored + 1) : [...earlier, change]);
  }
  const standing = new Set([...byStep.values()].flat());
  return statusChanges.filter((change) => standing.has(change));
}
