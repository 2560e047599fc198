import * as vscode from "vscode";
import { FirstOffers } from "./commands";
import { registerCompanion } from "./companion/companion";
import { registerOptions } from "./companion/options";
import { registerEditor } from "./editor";
import { Model } from "./model/model";
import { registerDock, registerPinning } from "./panel/commands";
import type { Act } from "./panel/intents";
import { carryOut } from "./panel/intents";
import { Panel } from "./panel/panel";
import { registerStatusBar } from "./panel/statusBar";
import { registerPlans } from "./plans";
import { SignIn } from "./pulls/signIn";
import { registerPullTracking } from "./pulls/tracking";
import { Alerts } from "./queue/alerts";
import { registerQueueCommands } from "./queue/commands";
import { registerCheckOutput, registerCopyReceipt } from "./receipt/commands";
import { registerReviews } from "./review/comments";
import { registerSearch } from "./search/searchBox";
import { registerSessionPages } from "./sessionPage/sessionPages";
import { registerSessionsView } from "./sessionsView/actions";
import { forgeHosts } from "./settings";
import { createTracker, keepFresh } from "./tracker";
import { registerDoctor } from "./troubleshooting/doctor";
import { createLog, registerLog } from "./troubleshooting/log";
import { registerWhy } from "./why/why";

/** Builds the window's model, and gives it to every feature. */
export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions, extensionUri, globalState, secrets } = context;
  const dist = vscode.Uri.joinPath(extensionUri, "dist");
  const workerScript = context.asAbsolutePath("dist/worker.js");
  const log = createLog();
  const signIn = new SignIn(secrets, () => forgeHosts().hosts);
  const tracker = createTracker(workerScript, signIn);
  subscriptions.push(signIn, tracker, keepFresh(tracker, signIn));

  const model = new Model(tracker, context, (line) => log.info(line));
  const act: Act = (intent) => carryOut(intent, { model, signIn });
  const offers = new FirstOffers(globalState);
  subscriptions.push(
    model,
    registerSessionsView(model, dist, act),
    registerSessionPages(model, dist, act),
    new Panel(model, dist, act),
    registerStatusBar(model),
    registerDock(model, offers),
    registerPinning(model),
    new Alerts(model, act, log),
    registerQueueCommands(model),
    registerPlans(model, act),
    registerSearch(model, workerScript),
    registerCopyReceipt(model),
    registerCheckOutput(model),
    registerReviews(model),
    registerWhy(model),
    registerPullTracking(model),
    registerCompanion(model, dist.fsPath, globalState, offers),
    // The options come before the editor, which reads the size limit back when the setting changes.
    registerOptions(model, globalState),
    registerEditor(model, vscode.Uri.joinPath(extensionUri, "media")),
    registerDoctor(tracker, dist.fsPath),
    registerLog(tracker, log),
  );
}
