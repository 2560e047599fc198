import type { Step } from "../plan/plan";
import type { Mark } from "./record";

export const stepKey = ({ label, title }: Pick<Step, "label" | "title">): string => label || title;

export const lastMark = (marks: readonly Mark[], step: Step): Mark | undefined =>
  marks.findLast((mark) => mark.step === stepKey(step));

/** The earlier marks, and one more for each step whose status is no longer what they say. */
export function withNewMarks(marks: readonly Mark[], steps: readonly Step[], at: number): Mark[] {
  // Two steps of one name would otherwise undo each other's marks without end.
  const distinct = new Map(steps.map((step) => [stepKey(step), step]));
  const moved = [...distinct.values()].filter((step) => step.status !== (lastMark(marks, step)?.status ?? "pending"));
  return [...marks, ...moved.map((step) => ({ step: stepKey(step), status: step.status, at }))];
}
