import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { statusLine } from "../../core/view/statusLine";
import type { Selection } from "./selection";

export function registerStatusBar(selection: Selection): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Waypoint";
  item.command = "waypoint.show";
  const draw = (): void => {
    const { text, needsYou, details } = statusLine(selection.snapshot, selection.focus);
    item.text = `$(${needsYou > 0 ? "bell-dot" : "milestone"}) ${asLabel(text)}`.trim();
    item.tooltip = details.map(asLabel).join("\n");
    item.accessibilityInformation = { label: `Waypoint ${text}` };
    item.backgroundColor = needsYou > 0 ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  };
  draw();
  item.show();
  return vscode.Disposable.from(item, selection.onDidChange(draw));
}
