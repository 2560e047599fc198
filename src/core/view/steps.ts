import { currentStep, isSettled, type StepStatus } from "../plan/plan";
import type { TrackedPlan } from "../progress/tracked";
import type { Task } from "../session/calls";
import { oneLine } from "../text";
import { STEP_ICONS } from "./icons";
import type { Intent } from "./intent";
import { pullLink } from "./links";
import type { Action, StepRow, Tally } from "./panel";

export const tallyOf = (steps: readonly { status: StepStatus }[]): Tally => ({
  done: steps.filter(isSettled).length,
  total: steps.length,
});

export const fraction = ({ done, total }: Tally): string => `${done}/${total}`;

/** `WP3`, or `Step 3` for a step that has only a number or no label at all. */
function currentLabel({ steps, current }: TrackedPlan): string | null {
  const index = steps.findIndex(({ line }) => line === current);
  const label = steps[index]?.label;
  if (label === undefined) return null;
  return /^[\d.]*$/.test(label) ? `Step ${label || index + 1}` : oneLine(label);
}

/** Where a plan stands, in a word or two. Work on a draft has not begun, whatever its first step is. */
export function standingOf(plan: TrackedPlan): string | null {
  if (plan.finished) return "Finished";
  return plan.stage === "draft" ? "Draft" : currentLabel(plan);
}

function stepPull({ pull, guessed }: TrackedPlan["pulls"][number]): Action {
  const link = pullLink(pull);
  return guessed
    ? { ...link, label: `${link.label}?`, hint: "A guess: it was opened while this step was current" }
    : link;
}

export function stepRows(plan: TrackedPlan): StepRow[] {
  const open = (line: number): Intent => ({ kind: "openPlan", plan: plan.id, line });
  return plan.steps.map(({ line, label, title, status, basis, items }) => ({
    label: oneLine(label),
    title: oneLine(title),
    status,
    icon: STEP_ICONS[status],
    current: line === plan.current,
    guessed: basis === "guessed",
    tally:
      items.length === 0 || isSettled({ status })
        ? null
        : { done: items.filter(({ checked }) => checked).length, total: items.length },
    items:
      line === plan.current
        ? items.map((item) => ({ text: oneLine(item.text), checked: item.checked, open: open(item.line) }))
        : [],
    pulls: plan.pulls.filter(({ step }) => step === line).map(stepPull),
    open: open(line),
  }));
}

export function taskRows(tasks: readonly Task[]): StepRow[] {
  const current = currentStep(tasks);
  return tasks.map((task) => ({
    label: "",
    title: oneLine(task.title),
    status: task.status,
    icon: STEP_ICONS[task.status],
    current: task === current,
    guessed: false,
    tally: null,
    items: [],
    pulls: [],
    open: null,
  }));
}
