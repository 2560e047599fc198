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
