import { addMarkers } from "./conform";
import { applyEdits, type LineEdit, replaceLine } from "./edits";
import { parsePlan } from "./parse";
import type { Plan, Step, StepStatus } from "./plan";
import { STATUSES } from "./statuses";

const CHECKBOX = /^(\s*(?:[-*+]|\d+[.)])\s+)\[.\]/;

/** Steps that are checkboxes are ticked where they stand, so that the tool which wrote them still reads them. */
function tickedInPlace({ lines, steps: before }: Plan, steps: readonly Step[]): LineEdit[] | null {
  if (!steps.every(({ line }) => CHECKBOX.test(lines[line - 1] ?? ""))) return null;
  const edits = steps
    .filter(({ status }, index) => status !== before[index]?.status)
    .map(({ line, status }) =>
      replaceLine(line, (lines[line - 1] ?? "").replace(CHECKBOX, `$1${STATUSES[status].marker}`)),
    );
  const after = parsePlan(applyEdits(lines.join("\n"), edits)).steps;
  return steps.every(({ status }, index) => status === after[index]?.status) ? edits : null;
}

/** Sets the status of the steps on some lines. One marked heading would hide the unmarked, so all get a marker. */
export function markSteps(plan: Plan, statuses: ReadonlyMap<number, StepStatus>): LineEdit[] {
  const steps = plan.steps.map((step) => ({ ...step, status: statuses.get(step.line) ?? step.status }));
  return tickedInPlace(plan, steps) ?? addMarkers({ ...plan, steps });
}
