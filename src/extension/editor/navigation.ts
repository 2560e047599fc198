import * as vscode from "vscode";
import type { Step } from "../../core/plan/plan";
import { SKELETON } from "../../core/plan/styleGuide";
import type { EditorSteps } from "../../core/view/editorSteps";
import { registerCommands, tell } from "../commands";
import { activeStepsEditor, type OpenPlans } from "./openPlans";

export function registerNavigation(plans: OpenPlans): vscode.Disposable {
  async function goTo(choose: (steps: EditorSteps, cursor: number) => Step | undefined): Promise<void> {
    const { document, selection, viewColumn } = await activeStepsEditor(plans);
    const step = choose(plans.stepsOf(document, plans.planOf(document)), selection.active.line + 1);
    if (step === undefined) return tell("The plan is finished, so no step is current.");
    const { start } = document.lineAt(step.line - 1).range;
    await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(start, start) });
  }

  return registerCommands({
    goToCurrentStep: () => goTo(({ current }) => current),
    goToNextStep: () => goTo(({ steps }, cursor) => steps.find(({ line }) => line > cursor) ?? steps[0]),
  });
}

export const registerNewPlan = (plans: OpenPlans): vscode.Disposable =>
  registerCommands({
    async newPlan() {
      const document = await vscode.workspace.openTextDocument({ language: "markdown", content: SKELETON });
      plans.adopt(document);
      await vscode.window.showTextDocument(document);
    },
  });
