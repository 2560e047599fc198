// The user's say over inferred progress.
import * as vscode from "vscode";
import { type StepStatus, shortName } from "../../core/plan/plan";
import { correctionKey } from "../../core/progress/choice";
import type { TrackedPlan, TrackedStep } from "../../core/progress/tracked";
import { editorSteps } from "../../core/view/editorSteps";
import { STEP_ICONS } from "../../core/view/icons";
import { isCorrectable, stepPickLabel } from "../../core/view/panel/steps";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands, tell } from "../commands";
import { editPlan } from "../editor/edits";
import { marksFor } from "../editor/marking";
import type { Selection } from "../panel/selection";
import { onShownPlan } from "./planFiles";

const STATUSES: readonly StepStatus[] = ["done", "active", "pending", "blocked", "skipped"];

async function pickStep(plan: TrackedPlan): Promise<TrackedStep | undefined> {
  const items = plan.steps.map((step) => ({ label: stepPickLabel(step, plan), step }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Which step is wrong?" }))?.step;
}

async function correctStep(tracker: Tracker, plan: TrackedPlan, line: unknown): Promise<void> {
  if (!plan.steps.some((step) => isCorrectable(step, plan)))
    return tell("This plan's progress comes from its markers. Change the marker in its file.");
  const step = plan.steps.find((one) => one.line === line) ?? (await pickStep(plan));
  if (step === undefined) return;
  if (!isCorrectable(step, plan)) return tell("The plan itself gives this step's status. Change it in the file.");
  const items = [
    ...STATUSES.map((status) => ({ label: `$(${STEP_ICONS[status].name}) ${STEP_ICONS[status].meaning}`, status })),
    { label: "$(discard) Go by the evidence", status: null },
  ];
  const picked = await vscode.window.showQuickPick(items, { placeHolder: `${shortName(step, plan.steps)} is really…` });
  if (picked === undefined) return;
  if (picked.status === null) return tracker.scanService.write("undoChoice", correctionKey(plan.id, step.id));
  await tracker.scanService.write("choose", {
    kind: "correct",
    plan: plan.id,
    step: step.id,
    status: picked.status,
    at: Date.now(),
  });
}

async function writeProgress(tracked: TrackedPlan): Promise<void> {
  const { path, onDisk, steps } = tracked;
  if (path === null || !onDisk) return tell("This plan has no file to write into.");
  if (steps.every(({ status, writtenStatus }) => status === writtenStatus))
    return tell("The plan already says all that Waypoint knows.");
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(path));
  await vscode.window.showTextDocument(document);
  await editPlan(document, (plan) =>
    marksFor(plan, new Map(editorSteps(plan.steps, tracked).steps.map(({ line, status }) => [line, status]))),
  );
}

export const registerCorrections = (tracker: Tracker, selection: Selection): vscode.Disposable =>
  registerCommands({
    correctStep: onShownPlan(selection, (plan, line) => correctStep(tracker, plan, line)),
    writeProgress: onShownPlan(selection, writeProgress),
  });
