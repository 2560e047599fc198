import { setImmediate as yieldTurn } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import type * as vscode from "vscode";
import { registerCompanion } from "../companion";
import { registerDismissal } from "../dismissal";
import { registerDoctor } from "../doctor";
import { registerEvidence } from "../evidence";
import { registerLibrary } from "../library";
import { registerOptions } from "../options";
import { registerOtherFolders } from "../otherFolders";
import { registerPinning } from "../pinning";
import { registerPlanFiles } from "../planFiles";
import { registerPulls } from "../pulls";
import { registerReports } from "../reports";
import { registerReview } from "../review";
import { registerTracking } from "../trackByHand";
import type { Showing } from "./showing";

export async function startCommanding(
  context: vscode.ExtensionContext,
  parts: Showing,
  newThread: () => Worker,
): Promise<void> {
  const { subscriptions, globalState } = context;
  const { tracker, spotlight, visits, pasteInto, act } = parts;
  subscriptions.push(
    registerDismissal(tracker),
    registerOtherFolders(),
    registerPinning(spotlight),
    registerPlanFiles(tracker, spotlight),
    registerLibrary({ tracker, spotlight, visits, newThread }),
    registerEvidence(spotlight, act),
    registerReports(spotlight),
    registerTracking(tracker, spotlight),
    registerPulls(tracker, spotlight),
    registerCompanion(context.asAbsolutePath("dist/companion"), spotlight, globalState),
    registerReview(spotlight, pasteInto),
    registerDoctor(tracker),
  );
  await yieldTurn();
  // Before the editor's surfaces, which read the size limit back when its setting changes.
  subscriptions.push(registerOptions(globalState));
}
