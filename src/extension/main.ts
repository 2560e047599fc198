import * as vscode from "vscode";
import { registerDock } from "./dock";
import { registerEditor } from "./editor";
import { carryOut } from "./intents";
import { Panel } from "./panel";
import { registerPinning } from "./pinning";
import { registerPlanFiles } from "./planFiles";
import { forgeHosts } from "./settings";
import { SignIn } from "./signIn";
import { Spotlight } from "./spotlight";
import { registerStatusBar } from "./statusBar";
import { Terminals } from "./terminals";
import { knownPlans } from "./trackedPlans";
import { createTracker, keepFresh } from "./tracker";
import { registerTracking } from "./tracking";

export function activate(context: vscode.ExtensionContext): void {
  const dist = vscode.Uri.joinPath(context.extensionUri, "dist");
  const signIn = new SignIn(context.secrets, () => forgeHosts().hosts);
  const tracker = createTracker(vscode.Uri.joinPath(dist, "worker.js").fsPath, signIn);
  const terminals = new Terminals(tracker);
  const spotlight = new Spotlight(tracker, terminals, context.workspaceState);

  context.subscriptions.push(
    signIn,
    tracker,
    terminals,
    spotlight,
    new Panel(dist, spotlight, (intent) => carryOut(intent, { spotlight, terminals, signIn })),
    registerStatusBar(spotlight),
    registerEditor(knownPlans(spotlight), vscode.Uri.joinPath(context.extensionUri, "media")),
    registerDock(spotlight, context.globalState),
    registerPinning(spotlight),
    registerPlanFiles(spotlight),
    registerTracking(tracker, spotlight),
    keepFresh(tracker, signIn),
  );
}
