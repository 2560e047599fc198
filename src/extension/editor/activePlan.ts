import * as vscode from "vscode";
import { readPlanFile } from "../../system/planFile";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

/** What a command works on: the active plan or Markdown document, else the panel's plan, which it opens. */
export async function activePlanEditor(plans: OpenPlans, known: KnownPlans): Promise<vscode.TextEditor> {
  const active = vscode.window.activeTextEditor;
  if (active && (active.document.languageId === "markdown" || plans.isPlan(active.document))) return active;

  const path = known.shownPlanPath();
  if (path === null) throw new Error("No plan is open. Open its Markdown file, then run the command again.");
  const file = readPlanFile(path);
  if (file.kind === "missing") throw new Error("The plan in the panel cannot be opened: its file no longer exists.");
  if (file.kind === "unreadable") throw new Error(`The plan in the panel cannot be opened: ${file.cause}.`);
  return vscode.window.showTextDocument(vscode.Uri.file(path));
}

/** Like `activePlanEditor`, for a command that needs steps. */
export async function activeStepsEditor(plans: OpenPlans, known: KnownPlans): Promise<vscode.TextEditor> {
  const editor = await activePlanEditor(plans, known);
  const { refusal, steps } = plans.planOf(editor.document);
  if (refusal !== null) throw new Error(`The plan was not read because ${refusal}.`);
  if (steps.length === 0) throw new Error('This document has no steps. Add a heading such as "### [ ] WP1: Title".');
  return editor;
}
