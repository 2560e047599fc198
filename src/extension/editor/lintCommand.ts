import * as vscode from "vscode";
import { readPlanFile } from "../../sources/planFile";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

/** The active Markdown document, else the panel's plan, else the reason why there is neither. */
async function documentToLint(plans: OpenPlans, known: KnownPlans): Promise<vscode.TextDocument | string> {
  const active = vscode.window.activeTextEditor?.document;
  if (active && (active.languageId === "markdown" || plans.isPlan(active))) return active;

  const path = known.shownPlanPath();
  if (path === null) return "There is no plan to lint. Open a Markdown file, then run Lint Plan again.";
  const file = readPlanFile(path);
  if (file.kind === "missing") return "The plan in the panel cannot be linted: its file no longer exists.";
  if (file.kind === "unreadable") return `The plan in the panel cannot be linted: ${file.cause}.`;
  return (await vscode.window.showTextDocument(vscode.Uri.file(path))).document;
}

export function registerLintCommand(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  return vscode.commands.registerCommand("waypoint.lintPlan", async (): Promise<void> => {
    const document = await documentToLint(plans, known);
    if (typeof document === "string") {
      void vscode.window.showInformationMessage(document);
      return;
    }
    plans.lint(document);
    await vscode.commands.executeCommand("workbench.action.problems.focus");
  });
}
