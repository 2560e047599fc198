import * as vscode from "vscode";
import { meterOf, sizeOf } from "../../core/plan/size";
import { sizeLimit } from "../settings";
import type { OpenPlans } from "./openPlans";

/** Shows the active plan's size in the status bar, once it nears the limit. */
export function registerSizeMeter(plans: OpenPlans): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("size", vscode.StatusBarAlignment.Right, 101);
  item.name = "Waypoint Plan Size";

  function draw(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document && plans.planFor("waypoint.editor.size", document)) show(sizeOf(document.getText()), sizeLimit());
    else item.hide();
  }

  function show(size: number, limit: number): void {
    const meter = meterOf(size, limit);
    if (meter === null) {
      item.hide();
      return;
    }
    item.text = `$(checklist) ${meter.thousands}, ${meter.percent}%`;
    item.tooltip = `This plan has ${size.toLocaleString("en")} characters, and the limit is ${limit.toLocaleString("en")}.`;
    item.backgroundColor = size > limit ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  }

  draw();
  return vscode.Disposable.from(item, plans.onDidChange(draw), vscode.window.onDidChangeActiveTextEditor(draw));
}
