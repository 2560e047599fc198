import * as vscode from "vscode";
import { SKELETON } from "../../core/plan/styleGuide";
import { registerCommands } from "../commands";
import type { OpenPlans } from "./openPlans";

export const registerNewPlan = (plans: OpenPlans): vscode.Disposable =>
  registerCommands({
    async newPlan() {
      const document = await vscode.workspace.openTextDocument({ language: "markdown", content: SKELETON });
      plans.adopt(document);
      await vscode.window.showTextDocument(document);
    },
  });
