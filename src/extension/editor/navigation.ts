import * as vscode from "vscode";
import { currentStep, type Step } from "../../core/plan/plan";
import { registerCommands, tell } from "../commands";
import { activeStepsEditor } from "./activePlan";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

export function registerNavigation(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  async function goTo(choose: (steps: readonly Step[], cursor: number) => Step | undefined): Promise<void> {
    const { document, selection, viewColumn } = await activeStepsEditor(plans, known);
    const step = choose(plans.planOf(document).steps, selection.active.line + 1);
    if (step === undefined) return tell("Every step is done or skipped.");
    const { start } = document.lineAt(step.line - 1).range;
    await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(start, start) });
  }

  return registerCommands({
    goToCurrentStep: () => goTo(currentStep),
    goToNextStep: () => goTo((steps, cursor) => steps.find(({ line }) => line > cursor) ?? steps[0]),
  });
}
