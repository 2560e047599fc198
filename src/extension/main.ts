import * as vscode from "vscode";
import type { Intent } from "../core/view/intent";
import { Absence } from "./absence";
import { Alerts } from "./alerts";
import { registerCompanion } from "./companion";
import { registerCorrections } from "./corrections";
import { registerDismissal } from "./dismissal";
import { registerDock } from "./dock";
import { registerDoctor } from "./doctor";
import { registerEditor } from "./editor";
import { registerEvidence } from "./evidence";
import { carryOut } from "./intents";
import { registerLibrary } from "./library";
import { registerLog } from "./log";
import { registerOptions } from "./options";
import { registerOtherFolders } from "./otherFolders";
import { Panel } from "./panel";
import { createPasteInto } from "./paste";
import { registerPinning } from "./pinning";
import { registerPlanFiles } from "./planFiles";
import { registerPulls } from "./pulls";
import { registerReports } from "./reports";
import { registerReview } from "./review";
import { registerRevisions } from "./revisions";
import { forgeHosts } from "./settings";
import { SignIn } from "./signIn";
import { Spotlight } from "./spotlight";
import { registerStatusBar } from "./statusBar";
import { Terminals } from "./terminals";
import { knownPlans } from "./trackedPlans";
import { createTracker, keepFresh, readLibrary } from "./tracker";
import { registerTracking } from "./tracking";
import { Visits } from "./visits";

export function activate(context: vscode.ExtensionContext): void {
  const dist = vscode.Uri.joinPath(context.extensionUri, "dist");
  const signIn = new SignIn(context.secrets, () => forgeHosts().hosts);
  const worker = vscode.Uri.joinPath(dist, "worker.js").fsPath;
  const tracker = createTracker(worker, signIn);
  const terminals = new Terminals(tracker);
  const spotlight = new Spotlight(tracker, terminals, context.workspaceState);
  const absence = new Absence(spotlight, context.workspaceState);
  const visits = new Visits(tracker, terminals, spotlight);
  const pasteInto = createPasteInto(tracker, terminals);
  const act = (intent: Intent): unknown => carryOut(intent, { spotlight, tracker, visits, pasteInto, signIn });

  context.subscriptions.push(
    signIn,
    tracker,
    terminals,
    spotlight,
    visits,
    absence,
    new Panel(dist, spotlight, absence, act),
    new Alerts(tracker, terminals, act),
    registerDismissal(tracker),
    registerOtherFolders(),
    // Before the editor's surfaces, which read the size limit back when its setting changes.
    registerOptions(context.globalState),
    registerStatusBar(spotlight),
    registerEditor(knownPlans(spotlight), vscode.Uri.joinPath(context.extensionUri, "media")),
    registerDock(spotlight, context.globalState),
    registerPinning(spotlight),
    registerPlanFiles(tracker, spotlight),
    registerRevisions(tracker, spotlight),
    registerLibrary({ tracker, spotlight, visits, readLibrary: () => readLibrary(worker) }),
    registerEvidence(spotlight, act),
    registerCorrections(tracker, spotlight),
    registerReports(spotlight),
    registerTracking(tracker, spotlight),
    registerPulls(tracker, spotlight),
    registerCompanion(vscode.Uri.joinPath(dist, "companion").fsPath, spotlight, context.globalState),
    registerReview(spotlight, pasteInto),
    registerDoctor(tracker),
    registerLog(tracker),
    keepFresh(tracker, signIn),
  );
}
