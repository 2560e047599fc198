import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { statusLine } from "../../core/view/statusLine";
import { render } from "../model/effects";
import type { Model } from "../model/model";

export function registerStatusBar(model: Model): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Waypoint";
  item.command = "waypoint.show";
  const draw = ({ text, needsYou, details }: ReturnType<typeof statusLine>): void => {
    item.text = `$(${needsYou > 0 ? "bell-dot" : "milestone"}) ${asLabel(text)}`.trim();
    item.tooltip = details.map(asLabel).join("\n");
    item.accessibilityInformation = { label: `Waypoint ${text}` };
    item.backgroundColor = needsYou > 0 ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  };
  item.show();
  return vscode.Disposable.from(
    item,
    render(() => statusLine(model.snapshot, model.focus), draw),
  );
}
