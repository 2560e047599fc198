import type { Step } from "../plan/plan";
import type { StatusChange } from "./record";

export const stepKey = ({ label, title }: Pick<Step, "label" | "title">): string => label || title;

export const lastStatusChange = (statusChanges: readonly StatusChange[], step: Step): StatusChange | undefined =>
  statusChanges.findLast((change) => change.step === stepKey(step));

/** The earlier changes, and one more for each step whose status is no longer what they say. */
export function withNewStatusChanges(
  statusChanges: readonly StatusChange[],
  steps: readonly Step[],
  at: number,
): StatusChange[] {
  // Two steps of one name would otherwise undo each other's changes without end.
  const distinct = new Map(steps.map((step) => [stepKey(step), step]));
  const moved = [...distinct.values()].filter(
    (step) => step.status !== (lastStatusChange(statusChanges, step)?.status ?? "pending"),
  );
  return [...statusChanges, ...moved.map((step) => ({ step: stepKey(step), status: step.status, at }))];
}
