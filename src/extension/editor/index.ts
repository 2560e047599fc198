import * as vscode from "vscode";
import { registerDecorations } from "./decorations";
import { registerDiagnostics } from "./diagnostics";
import type { KnownPlans } from "./knownPlans";
import { registerLintCommand } from "./lintCommand";
import { OpenPlans } from "./openPlans";

export type { KnownPlans };

/** All that Waypoint adds to a plan's text editor. */
export function registerEditor(known: KnownPlans): vscode.Disposable {
  const plans = new OpenPlans((path) => known.isPlan(path));
  return vscode.Disposable.from(
    plans,
    registerDecorations(plans, known),
    registerDiagnostics(plans),
    registerLintCommand(plans, known),
  );
}
