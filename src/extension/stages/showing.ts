import * as vscode from "vscode";
import type { Intent } from "../../core/view/intent";
import { Absence } from "../absence";
import { Alerts } from "../alerts";
import { registerDock } from "../dock";
import { carryOut, type Parts } from "../intents";
import { registerLog } from "../log";
import { Panel } from "../panel";
import { createPasteInto } from "../paste";
import { Spotlight } from "../spotlight";
import { registerStatusBar } from "../statusBar";
import { Terminals } from "../terminals";
import { Visits } from "../visits";
import type { Reading } from "./reading";

export interface Showing extends Parts {
  act(intent: Intent): unknown;
}

export function startShowing(context: vscode.ExtensionContext, { tracker, signIn }: Reading): Showing {
  const { subscriptions, extensionUri, globalState, workspaceState } = context;
  const terminals = new Terminals(tracker);
  const spotlight = new Spotlight(tracker, terminals, workspaceState);
  const absence = new Absence(spotlight, workspaceState);
  const visits = new Visits(tracker, terminals, spotlight);
  const parts = { spotlight, tracker, visits, signIn, pasteInto: createPasteInto(tracker, terminals) };
  const act = (intent: Intent): unknown => carryOut(intent, parts);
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
  );
  // The first survey may have come between two stages.
  if (tracker.snapshot.search !== null) tracker.publish();
  return { ...parts, act };
}
