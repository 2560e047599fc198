import * as vscode from "vscode";
import type { Intent } from "../core/view/intent";
import { Answers } from "./answers/answers";
import { registerCompanion } from "./companion/install";
import { registerOptions } from "./companion/options";
import { registerReview } from "./companion/review";
import { registerEditor } from "./editor";
import { FirstOffers } from "./firstOffers";
import { PanelAnswers } from "./panel/answering";
import { AwayTracker } from "./panel/awayTracker";
import { registerDock } from "./panel/dock";
import { carryOut } from "./panel/intents";
import { Panel } from "./panel/panel";
import { registerPinning } from "./panel/pinning";
import { Selection } from "./panel/selection";
import { registerStatusBar } from "./panel/statusBar";
import { registerCorrections } from "./plans/corrections";
import { registerEvidence } from "./plans/evidence";
import { registerPlanFiles } from "./plans/planFiles";
import { registerPlanList } from "./plans/planList";
import { registerReports } from "./plans/reports";
import { registerRevisions } from "./plans/revisions";
import { registerPlanTracking } from "./plans/trackByHand";
import { SignIn } from "./pulls/signIn";
import { registerPullTracking } from "./pulls/tracking";
import { Alerts } from "./queue/alerts";
import { registerDismissal } from "./queue/dismissal";
import { registerOtherFolders } from "./queue/otherFolders";
import { registerCopyReceipt } from "./receipt/copyReceipt";
import { DiffDocuments } from "./receipt/diffDocuments";
import { registerDiffs } from "./receipt/diffs";
import { registerCheckOutput } from "./receipt/output";
import { registerComments } from "./review/comments";
import { PlanDocuments } from "./review/planDocuments";
import { registerRequestChanges } from "./review/requestChanges";
import { Reviews } from "./review/reviews";
import { CommentThreads } from "./review/threads";
import { AttentionTracker } from "./sessions/attentionTracker";
import { SessionNavigator } from "./sessions/navigator";
import { createPasteInto } from "./sessions/paste";
import { Terminals } from "./sessions/terminals";
import { registerSessionActions } from "./sessionsView/actions";
import { ReadTracker } from "./sessionsView/readTracker";
import { SessionsView } from "./sessionsView/sessionsView";
import { forgeHosts } from "./settings";
import { createTracker, keepFresh } from "./tracker";
import { registerDoctor } from "./troubleshooting/doctor";
import { createLog, registerLog } from "./troubleshooting/log";

/** Starts every feature. */
export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions, extensionUri, globalState, workspaceState, secrets } = context;
  const workerScript = context.asAbsolutePath("dist/worker.js");
  const signIn = new SignIn(secrets, () => forgeHosts().hosts);
  const tracker = createTracker(workerScript, signIn);
  subscriptions.push(signIn, tracker, keepFresh(tracker, signIn));

  const terminals = new Terminals(tracker);
  const attention = new AttentionTracker(tracker, terminals);
  const selection = new Selection(tracker, terminals, workspaceState);
  const awayTracker = new AwayTracker(selection, workspaceState);
  const navigator = new SessionNavigator(tracker, terminals, selection);
  const pasteInto = createPasteInto(tracker, terminals);
  const log = createLog();
  const answers = new Answers(tracker, (line) => log.info(line));
  const offers = new FirstOffers(globalState);
  const reviews = new Reviews();
  const planDocuments = new PlanDocuments(selection, reviews);
  const panelAnswers = new PanelAnswers(answers, pasteInto, reviews, globalState, selection);
  const diffDocuments = new DiffDocuments(tracker);
  const act = (intent: Intent): unknown =>
    carryOut(intent, { selection, tracker, navigator, signIn, pasteInto, reviews, panelAnswers });
  const assets = vscode.Uri.joinPath(extensionUri, "dist");
  const panel = new Panel(assets, tracker, selection, awayTracker, reviews, panelAnswers, act);
  const view = new SessionsView(tracker, selection, terminals);
  const reads = new ReadTracker({ tracker, selection, terminals, attention, awayTracker });
  subscriptions.push(
    // Sessions
    terminals,
    attention,
    navigator,
    // The Sessions view
    view,
    reads,
    registerSessionActions({ tracker, selection, view, reads, act }),
    // The panel
    selection,
    awayTracker,
    panelAnswers,
    panel,
    registerStatusBar(selection),
    registerDock(selection, offers),
    registerPinning(selection),
    // The queue
    answers,
    new Alerts(tracker, terminals, attention, act, log),
    registerDismissal(tracker),
    registerOtherFolders(),
    // Plans
    registerPlanFiles(tracker, selection),
    registerPlanList({ tracker, selection, navigator, workerScript }),
    registerPlanTracking(tracker, selection),
    registerEvidence(selection, act),
    registerCorrections(tracker, selection),
    registerRevisions(tracker, selection),
    registerReports(selection, reviews),
    registerCopyReceipt(tracker, selection),
    // Diffs and their review
    diffDocuments,
    registerDiffs(tracker, diffDocuments, () => panel.queries?.inSpan ?? null),
    registerCheckOutput(tracker),
    reviews,
    planDocuments,
    new CommentThreads(reviews, [diffDocuments, planDocuments]),
    registerRequestChanges({ reviews, selection, planDocuments, answers, panelAnswers, navigator }),
    registerComments(reviews, selection, (session, comments) => panelAnswers.sendComments(session, comments)),
    // Pull requests
    registerPullTracking(tracker, selection),
    // The companion. Its options come before the editor, which reads the size limit back when the setting changes.
    registerCompanion(assets.fsPath, selection, globalState, offers),
    registerReview(selection, pasteInto),
    registerOptions(selection, globalState),
    // The editor
    registerEditor(selection, vscode.Uri.joinPath(extensionUri, "media")),
    // Troubleshooting
    registerDoctor(tracker, assets.fsPath),
    registerLog(tracker, log),
  );
}
