// The user's say over inferred progress.
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { markSteps } from "../../core/plan/marking";
import { parsePlan } from "../../core/plan/parse";
import { type StepStatus, shortName } from "../../core/plan/plan";
import { correctionKey } from "../../core/progress/choice";
import type { TrackedPlan, TrackedStep } from "../../core/progress/tracked";
import { STEP_ICONS } from "../../core/view/icons";
import { isCorrectable, stepPickLabel } from "../../core/view/steps";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands, tell } from "../commands";
import { editAndSave } from "../editor/edits";
import type { Selection } from "../panel/selection";
import { onShownPlan } from "./planFiles";

const STATUSES: readonly StepStatus[] = ["done", "active", "pending", "blocked", "skipped"];

async function pickStep(plan: TrackedPlan): Promise<TrackedStep | undefined> {
  const items = plan.steps.map((step) => ({ label: stepPickLabel(step, plan), step }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Which step is wrong?" }))?.step;
}

async function correctStep(tracker: Tracker, plan: TrackedPlan, line: unknown): Promise<void> {
  if (!plan.inferred) return tell("This plan's progress comes from its markers. Change the marker in its file.");
  const step = plan.steps.find((one) => one.line === line) ?? (await pickStep(plan));
  if (step === undefined) return;
  if (!isCorrectable(step, plan)) return tell("The plan itself gives this step's status. Change it in the file.");
  const items = [
    ...STATUSES.map((status) => ({ label: `$(${STEP_ICONS[status].name}) ${STEP_ICONS[status].meaning}`, status })),
    { label: "$(discard) Go by the evidence", status: null },
  ];
  const picked = await vscode.window.showQuickPick(items, { placeHolder: `${shortName(step, plan.steps)} is really…` });
  if (picked === undefined) return;
  if (picked.status === null) return tracker.scanService.undoChoice(correctionKey(plan.id, step.id));
  await tracker.scanService.choose({
    kind: "correct",
    plan: plan.id,
    step: step.id,
    status: picked.status,
    at: Date.now(),
  });
}

async function writeProgress({ path, onDisk, steps: known }: TrackedPlan): Promise<void> {
  if (path === null || !onDisk) return tell("This plan has no file to write into.");
  const { document } = await vscode.window.showTextDocument(vscode.Uri.file(path));
  const plan = parsePlan(document.getText());
  // The buffer's lines may differ from the file's, so its steps are matched by their order.
  if (
    !isDeepStrictEqual(
      plan.steps.map(({ title }) => title),
      known.map(({ title }) => title),
    )
  )
    throw new Error("The steps in the editor differ from those in the file. Save it, and try again.");
  const statuses = plan.steps.map(
    ({ line, status }, index) => [line, status === "pending" ? (known[index]?.status ?? status) : status] as const,
  );
  if (statuses.every(([, status], index) => status === plan.steps[index]?.status))
    return tell("The plan already says all that Waypoint knows.");
  await editAndSave(document, markSteps(plan, new Map(statuses)));
}

export const registerCorrections = (tracker: Tracker, selection: Selection): vscode.Disposable =>
  registerCommands({
    correctStep: onShownPlan(selection, (plan, line) => correctStep(tracker, plan, line)),
    writeProgress: onShownPlan(selection, writeProgress),
  });
