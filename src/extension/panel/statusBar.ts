import * as vscode from "vscode";
import { asLabel } from "../../core/view/escape";
import { statusLine } from "../../core/view/statusLine";
import type { Spotlight } from "./selection";

export function registerStatusBar(spotlight: Spotlight): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Waypoint";
  item.command = "waypoint.show";
  const draw = (): void => {
    const { text, needsYou, details } = statusLine(spotlight.snapshot, spotlight.focus);
    item.text = `$(${needsYou > 0 ? "bell-dot" : "milestone"}) ${asLabel(text)}`.trim();
    item.tooltip = details.map(asLabel).join("\n");
    item.accessibilityInformation = { label: `Waypoint ${text}` };
    item.backgroundColor = needsYou > 0 ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  };
  draw();
  item.show();
  return vscode.Disposable.from(item, spotlight.onDidChange(draw));
}
