import * as vscode from "vscode";
import { runDoctor } from "../../tracker/doctor/doctor";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands } from "../commands";
import { setting } from "../settings";

const REPORT = vscode.Uri.from({ scheme: "waypoint-doctor", path: "/Waypoint Doctor" });

export function registerDoctor(tracker: Tracker): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(REPORT.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () =>
        runDoctor(tracker, `${vscode.env.appName} ${vscode.version}`, setting("waypoint.answers.enabled")),
    }),
    registerCommands({
      async doctor() {
        changed.fire(REPORT);
        await vscode.window.showTextDocument(REPORT);
      },
    }),
  );
}
