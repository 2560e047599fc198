import type { Worker } from "node:worker_threads";
import type * as vscode from "vscode";
import { registerCompanion } from "../companion";
import { registerDismissal } from "../dismissal";
import { registerDoctor } from "../doctor";
import { registerEvidence } from "../evidence";
import { carryOut, type Parts } from "../intents";
import { registerLibrary } from "../library";
import { registerOptions } from "../options";
import { registerOtherFolders } from "../otherFolders";
import { registerPinning } from "../pinning";
import { registerPlanFiles } from "../planFiles";
import { registerPulls } from "../pulls";
import { registerReports } from "../reports";
import { registerReview } from "../review";
import { registerTracking } from "../trackByHand";
import { readLibrary } from "../tracker";

export function startCommanding(context: vscode.ExtensionContext, parts: Parts, newThread: () => Worker): void {
  const { subscriptions, globalState } = context;
  const { tracker, spotlight, visits, pasteInto } = parts;
  subscriptions.push(
    registerDismissal(tracker),
    registerOtherFolders(),
    // Before the editor's surfaces, which read the size limit back when its setting changes.
    registerOptions(globalState),
    registerPinning(spotlight),
    registerPlanFiles(tracker, spotlight),
    registerLibrary({ tracker, spotlight, visits, readLibrary: () => readLibrary(newThread) }),
    registerEvidence(spotlight, (intent) => carryOut(intent, parts)),
    registerReports(spotlight),
    registerTracking(tracker, spotlight),
    registerPulls(tracker, spotlight),
    registerCompanion(context.asAbsolutePath("dist/companion"), spotlight, globalState),
    registerReview(spotlight, pasteInto),
    registerDoctor(tracker),
  );
}
