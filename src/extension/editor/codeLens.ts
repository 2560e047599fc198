import * as vscode from "vscode";
import { isSettled, type Plan, type Step } from "../../core/plan/plan";
import { isEditable } from "./edits";
import { MARKINGS, type StepTarget } from "./marking";
import { ANY_DOCUMENT, type OpenPlans } from "./openPlans";

function lensesOf(document: vscode.TextDocument, plan: Plan, step: Step): vscode.CodeLens[] {
  const target: StepTarget = { document, plan, step };
  // A step that is over can only be started again, which keeps a long plan's past quiet.
  const offered = MARKINGS.filter(({ status }) => (isSettled(step) ? status === "active" : status !== step.status));
  return offered.map(
    ({ command, verb }) =>
      new vscode.CodeLens(document.lineAt(step.line - 1).range, {
        title: verb,
        command: `waypoint.${command}`,
        arguments: [target],
      }),
  );
}

/** Start, Finish, Block and Skip above each step. */
export function registerCodeLens(plans: OpenPlans): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(ANY_DOCUMENT, {
    onDidChangeCodeLenses: (listener) => plans.onDidChange(() => listener()),
    provideCodeLenses(document) {
      const plan = isEditable(document) ? plans.planFor("waypoint.editor.codeLens", document) : undefined;
      return plan?.steps.flatMap((step) => lensesOf(document, plan, step)) ?? [];
    },
  });
}
