import * as vscode from "vscode";
import type { Intent } from "../core/view/intent";
import { registerCompanion } from "./companion/install";
import { registerOptions } from "./companion/options";
import { registerReview } from "./companion/review";
import { registerEditor } from "./editor";
import { plansForEditor } from "./editor/knownPlans";
import { Absence } from "./panel/awayTracker";
import { registerDock } from "./panel/dock";
import { carryOut } from "./panel/intents";
import { Panel } from "./panel/panel";
import { registerPinning } from "./panel/pinning";
import { Spotlight } from "./panel/selection";
import { registerStatusBar } from "./panel/statusBar";
import { registerCorrections } from "./plans/corrections";
import { registerEvidence } from "./plans/evidence";
import { registerPlanFiles } from "./plans/planFiles";
import { registerLibrary } from "./plans/planList";
import { registerReports } from "./plans/reports";
import { registerRevisions } from "./plans/revisions";
import { registerTracking } from "./plans/trackByHand";
import { SignIn } from "./pulls/signIn";
import { registerPulls } from "./pulls/tracking";
import { Alerts } from "./queue/alerts";
import { registerDismissal } from "./queue/dismissal";
import { registerOtherFolders } from "./queue/otherFolders";
import { Visits } from "./sessions/navigator";
import { createPasteInto } from "./sessions/paste";
import { Terminals } from "./sessions/terminals";
import { forgeHosts } from "./settings";
import { createTracker, keepFresh } from "./tracker";
import { registerDoctor } from "./troubleshooting/doctor";
import { registerLog } from "./troubleshooting/log";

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
