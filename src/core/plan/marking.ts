import { conform } from "./conform";
import type { LineEdit } from "./edits";
import type { Plan, StepStatus } from "./plan";

/** Sets the status of the steps on some lines. One marked heading would hide the unmarked, so all get a marker. */
export function markSteps(plan: Plan, statuses: ReadonlyMap<number, StepStatus>): LineEdit[] {
  const steps = plan.steps.map((step) => ({ ...step, status: statuses.get(step.line) ?? step.status }));
  return conform({ ...plan, steps }, { rewrite: false });
}
