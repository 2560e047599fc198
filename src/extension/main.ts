import { setImmediate as yieldTurn } from "node:timers/promises";
import * as vscode from "vscode";
import type { Intent } from "../core/view/intent";
import { Absence } from "./absence";
import { Alerts } from "./alerts";
import { registerCompanion } from "./companion";
import { registerDismissal } from "./dismissal";
import { registerDock } from "./dock";
import { registerDoctor } from "./doctor";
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

/** In stages, between which the editor's other extensions get their turn. The reader starts first, and works meanwhile. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const { subscriptions, extensionUri, globalState, workspaceState } = context;
  const dist = vscode.Uri.joinPath(extensionUri, "dist");
  const worker = vscode.Uri.joinPath(dist, "worker.js").fsPath;
  await yieldTurn();

  const signIn = new SignIn(context.secrets, () => forgeHosts().hosts);
  const tracker = createTracker(worker, signIn);
  subscriptions.push(signIn, tracker, keepFresh(tracker, signIn));
  await yieldTurn();

  const terminals = new Terminals(tracker);
  const spotlight = new Spotlight(tracker, terminals, workspaceState);
  const absence = new Absence(spotlight, workspaceState);
  const visits = new Visits(tracker, terminals, spotlight);
  const pasteInto = createPasteInto(tracker, terminals);
  const act = (intent: Intent): unknown => carryOut(intent, { spotlight, tracker, visits, pasteInto, signIn });
  subscriptions.push(
    terminals,
    spotlight,
    visits,
    absence,
    new Panel(dist, spotlight, absence, act),
    new Alerts(tracker, terminals, act),
    registerStatusBar(spotlight),
    registerDock(spotlight, globalState),
    registerLog(tracker),
  );
  await yieldTurn();

  subscriptions.push(
    registerDismissal(tracker),
    registerOtherFolders(),
    // Before the editor's surfaces, which read the size limit back when its setting changes.
    registerOptions(globalState),
    registerPinning(spotlight),
    registerPlanFiles(tracker, spotlight),
    registerRevisions(tracker, spotlight),
    registerLibrary({ tracker, spotlight, visits, readLibrary: () => readLibrary(worker) }),
    registerEvidence(spotlight, act),
    registerReports(spotlight),
    registerTracking(tracker, spotlight),
    registerPulls(tracker, spotlight),
    registerCompanion(vscode.Uri.joinPath(dist, "companion").fsPath, spotlight, globalState),
    registerReview(spotlight, pasteInto),
    registerDoctor(tracker),
  );
  await yieldTurn();

  // These bring in the plan parser, whose patterns take a while to set up.
  const [{ registerEditor }, { registerCorrections }] = await Promise.all([
    import("./editor"),
    import("./corrections"),
  ]);
  subscriptions.push(
    registerCorrections(tracker, spotlight),
    registerEditor(knownPlans(spotlight), vscode.Uri.joinPath(extensionUri, "media")),
  );
  // The first survey may have come between two stages.
  tracker.publish();
}
