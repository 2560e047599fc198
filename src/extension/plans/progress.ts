import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { type StepStatus, shortName } from "../../core/plan/plan";
import { correctionKey } from "../../core/progress/choice";
import type { TrackedPlan, TrackedStep } from "../../core/progress/tracked";
import { editorSteps } from "../../core/view/editorSteps";
import { EVIDENCE_ICONS, STEP_ICONS, stepIcon } from "../../core/view/icons";
import type { Intent } from "../../core/view/intent";
import { evidenceIntent, isCorrectable, stepPickLabel } from "../../core/view/panel/steps";
import { registerCommands, tell } from "../commands";
import { editPlan } from "../editor/edits";
import { marksFor } from "../editor/marking";
import type { Model } from "../model/model";
import type { Act } from "../panel/intents";
import { onShownPlan } from "./planFiles";
import { clock } from "./reports";

type Item = vscode.QuickPickItem & { run(): unknown };

function itemsOf(step: TrackedStep, plan: TrackedPlan, act: Act): Item[] {
  const { meaning } = stepIcon(step);
  const open: Intent = { kind: "openPlanFile", plan: plan.id, line: step.line };
  const verdict =
    step.basis === "declared" ? `set to ${meaning}` : step.evidence.length > 0 ? meaning : "no work seen yet";
  return [
    {
      label: stepPickLabel(step, plan),
      description: verdict,
      run: () => act(open),
    },
    ...step.evidence.map((evidence) => ({
      label: `$(blank) $(${EVIDENCE_ICONS[evidence.kind].name}) ${asLabel(evidence.text)}`,
      description: `${EVIDENCE_ICONS[evidence.kind].meaning} · ${clock(evidence.at)}`,
      run: () => act(evidenceIntent(evidence) ?? open),
    })),
  ];
}

/** The panel's "why?". */
export function registerEvidence(model: Model, act: Act): vscode.Disposable {
  async function show(plan: TrackedPlan): Promise<void> {
    const write: Item = {
      label: "$(save) Write progress into the plan",
      run: () => vscode.commands.executeCommand("waypoint.writeProgress", plan.id),
    };
    const items = [...plan.steps.flatMap((step) => itemsOf(step, plan, act)), write];
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "The evidence for each step" });
    await picked?.run();
  }
  return registerCommands({ showEvidence: onShownPlan(model, show) });
}

const STATUSES: readonly StepStatus[] = ["done", "active", "pending", "blocked", "skipped"];

async function pickStep(plan: TrackedPlan): Promise<TrackedStep | undefined> {
  const items = plan.steps.map((step) => ({ label: stepPickLabel(step, plan), step }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Which step is wrong?" }))?.step;
}

async function correctStep(model: Model, plan: TrackedPlan, line: unknown): Promise<void> {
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
  if (picked.status === null) return model.write("undoChoice", correctionKey(plan.id, step.id));
  await model.write("choose", {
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

export const registerCorrections = (model: Model): vscode.Disposable =>
  registerCommands({
    correctStep: onShownPlan(model, (plan, line) => correctStep(model, plan, line)),
    writeProgress: onShownPlan(model, writeProgress),
  });
