import * as vscode from "vscode";
import type { Step } from "../../core/plan/plan";
import type { EditorSteps } from "../../core/view/editorSteps";
import { registerCommands, tell } from "../commands";
import { activeStepsEditor } from "./activePlan";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

export function registerNavigation(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  async function goTo(choose: (steps: EditorSteps, cursor: number) => Step | undefined): Promise<void> {
    const { document, selection, viewColumn } = await activeStepsEditor(plans, known);
    const step = choose(known.stepsOf(document, plans.planOf(document)), selection.active.line + 1);
    if (step === undefined) return tell("The plan is finished, so no step is current.");
    const { start } = document.lineAt(step.line - 1).range;
    await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(start, start) });
  }

  return registerCommands({
    goToCurrentStep: () => goTo(({ current }) => current),
    goToNextStep: () => goTo(({ steps }, cursor) => steps.find(({ line }) => line > cursor) ?? steps[0]),
  });
}
