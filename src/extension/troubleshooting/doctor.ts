import * as vscode from "vscode";
import { runDoctor } from "../../tracker/doctor/doctor";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands } from "../commands";
import { isAnsweringOn } from "../settings";

const REPORT = vscode.Uri.from({ scheme: "waypoint-doctor", path: "/Waypoint Doctor" });

export function registerDoctor(tracker: Tracker, dist: string): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(REPORT.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () =>
        runDoctor(tracker, dist, { name: `${vscode.env.appName} ${vscode.version}`, isAnsweringOn: isAnsweringOn() }),
    }),
    registerCommands({
      async doctor() {
        changed.fire(REPORT);
        await vscode.window.showTextDocument(REPORT);
      },
    }),
  );
}
