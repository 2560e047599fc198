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
import { plansForEditor } from "./plansForEditor";
import { registerPulls } from "./pulls";
import { registerReports } from "./reports";
import { registerReview } from "./review";
import { registerRevisions } from "./revisions";
import { forgeHosts } from "./settings";
import { SignIn } from "./signIn";
import { Spotlight } from "./spotlight";
import { registerStatusBar } from "./statusBar";
import { Terminals } from "./terminals";
import { registerTracking } from "./trackByHand";
import { createTracker, keepFresh } from "./tracker";
import { Visits } from "./visits";

/** Starts every feature. */
export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions, extensionUri, globalState, workspaceState, secrets } = context;
  const workerScript = context.asAbsolutePath("dist/worker.js");
  const signIn = new SignIn(secrets, () => forgeHosts().hosts);
  const tracker = createTracker(workerScript, signIn);
  subscriptions.push(signIn, tracker, keepFresh(tracker, signIn));

  const terminals = new Terminals(tracker);
  const spotlight = new Spotlight(tracker, terminals, workspaceState);
  const absence = new Absence(spotlight, workspaceState);
  const visits = new Visits(tracker, terminals, spotlight);
  const pasteInto = createPasteInto(tracker, terminals);
  const act = (intent: Intent): unknown => carryOut(intent, { spotlight, tracker, visits, signIn, pasteInto });
  subscriptions.push(
    terminals,
    spotlight,
    visits,
    absence,
    new Panel(vscode.Uri.joinPath(extensionUri, "dist"), spotlight, absence, act),
    new Alerts(tracker, terminals, act),
    registerStatusBar(spotlight),
    registerDock(spotlight, globalState),
    registerLog(tracker),
    registerDismissal(tracker),
    registerOtherFolders(),
    registerPinning(spotlight),
    registerPlanFiles(tracker, spotlight),
    registerLibrary({ tracker, spotlight, visits, workerScript }),
    registerEvidence(spotlight, act),
    registerReports(spotlight),
    registerTracking(tracker, spotlight),
    registerPulls(tracker, spotlight),
    registerCompanion(context.asAbsolutePath("dist/companion"), spotlight, globalState),
    registerReview(spotlight, pasteInto),
    registerDoctor(tracker),
    // Before the editor, which reads the size limit back when its setting changes.
    registerOptions(globalState),
    registerRevisions(tracker, spotlight),
    registerCorrections(tracker, spotlight),
    registerEditor(plansForEditor(spotlight), vscode.Uri.joinPath(extensionUri, "media")),
  );
}
