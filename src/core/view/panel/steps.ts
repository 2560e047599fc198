import { asLabel } from "../../base/escape";
import { oneLine } from "../../base/text";
import { currentStep, fullName, isSettled, shortName } from "../../plan/plan";
import type { EvidenceItem, TrackedPlan, TrackedStep } from "../../progress/tracked";
import { isOver, needLabel } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import type { Receipt } from "../../receipt/receipt";
import type { Reviewed } from "../../receipt/review/reviewed";
import type { Task } from "../../session/events";
import { EVIDENCE_ICONS, STEP_ICONS, stepIcon } from "../icons";
import type { Intent } from "../intent";
import { pullLink } from "../links";
import { fraction } from "../tally";
import type { Action, StepRow, Tool } from "../viewModel";
import { stepChanges } from "./changeRows";

/** Progress is to be inferred, and nothing tells of any. */
export const hasNoEvidence = ({ inferred, finished, steps }: TrackedPlan): boolean =>
  inferred && !finished && steps.every(({ status }) => status === "pending");

export const restsOnGuess = ({ steps }: TrackedPlan): boolean => steps.some(({ basis }) => basis === "guessed");

/** A status that the plan itself gives is changed there. */
export const isCorrectable = ({ writtenStatus }: TrackedStep, { inferred, stage }: TrackedPlan): boolean =>
  (inferred || stage !== "draft") && writtenStatus === "pending";

/** Work on a step that is done does not take the plan back there. */
export const FINAL_FIXES = "Final fixes";

/** Where a plan stands, in a word or two. Work on a draft has not begun, whatever its first step is. */
export function positionOf({ finished, stage, steps, current }: TrackedPlan): string | null {
  if (finished)
    return steps.every((step) => isSettled(step) && step.basis !== "guessed") ? "Finished" : "Probably finished";
  const step = steps.find(({ line }) => line === current);
  if (stage === "draft") return "Draft";
  return step === undefined ? null : isSettled(step) ? FINAL_FIXES : shortName(step, steps);
}

export function evidenceIntent({ link }: EvidenceItem): Intent | null {
  if (link === null) return null;
  return link.kind === "file" ? { kind: "openFiles", paths: [link.path] } : { kind: "openLink", url: link.url };
}

function latestOf({ evidence }: TrackedStep): StepRow["latest"] {
  const last = evidence.at(-1);
  return last
    ? { icon: EVIDENCE_ICONS[last.kind], text: oneLine(last.text), at: last.at, open: evidenceIntent(last) }
    : null;
}

function stepPull({ pull, guessed }: TrackedPlan["pulls"][number], snapshot: Snapshot): Action {
  const link = pullLink(pull);
  const state = stateOf(snapshot, pull);
  const ending = state.seen && isOver(state) ? ` ${needLabel(state.seen.need.name)}` : "";
  return guessed
    ? { ...link, label: `${link.label}?${ending}`, hint: "A guess: it was opened while this step was current" }
    : { ...link, label: `${link.label}${ending}` };
}

function stepRow(step: TrackedStep, plan: TrackedPlan, snapshot: Snapshot, changes: StepRow["changes"]): StepRow {
  const { line, label, title, status, basis, items, files } = step;
  const open = (at: number): Intent => ({ kind: "openPlanFile", plan: plan.id, line: at });
  const current = line === plan.current;
  const guessed = basis === "guessed";
  const correct: Tool = { icon: "edit", label: "Correct", intent: { kind: "correctStep", plan: plan.id, line } };
  return {
    label: oneLine(label),
    title: oneLine(title),
    status,
    icon: stepIcon(step),
    current,
    guessed,
    tally:
      items.length === 0 || isSettled(step)
        ? null
        : { done: items.filter(({ checked }) => checked).length, total: items.length },
    items: current
      ? items.map((item) => ({ text: oneLine(item.text), checked: item.checked, open: open(item.line) }))
      : [],
    files: guessed && files?.done ? `${fraction(files)} files` : null,
    latest: guessed && current ? latestOf(step) : null,
    changes,
    pulls: plan.pulls.filter((tie) => tie.step === line).map((tie) => stepPull(tie, snapshot)),
    tools: isCorrectable(step, plan) ? [correct] : [],
    open: open(line),
  };
}

export const stepRows = (
  plan: TrackedPlan,
  snapshot: Snapshot,
  receipt: Receipt | null,
  reviewed: Reviewed,
): StepRow[] => plan.steps.map((step) => stepRow(step, plan, snapshot, stepChanges(step, receipt, reviewed)));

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
    files: null,
    latest: null,
    changes: null,
    pulls: [],
    tools: [],
    open: null,
  }));
}

/** A step's line in a picker, with its icon. */
export const stepPickLabel = (step: TrackedStep, { steps }: TrackedPlan): string =>
  `$(${stepIcon(step).name}) ${asLabel(fullName(step, steps))}`;
