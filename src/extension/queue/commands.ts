import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { age } from "../../core/base/time";
import { dismissKey } from "../../core/progress/choice";
import { waitText } from "../../core/queue/waitText";
import { offer, registerCommands, tell } from "../commands";
import type { Model } from "../model/model";

export async function dismiss(model: Model, key: string): Promise<void> {
  await model.write("choose", { kind: "dismiss", key, at: Date.now() });
  offer("Dismissed, in every window.", { Undo: () => model.write("undoChoice", dismissKey(key)) });
}

async function restoreDismissed(model: Model): Promise<void> {
  const { dismissed, plans } = model.snapshot;
  if (dismissed.length === 0) return tell("Nothing that you dismissed still waits.");
  const items = dismissed.map((wait) => ({
    label: asLabel(waitText(wait, plans)),
    description: `${age(Date.now() - wait.since)} ago`,
    key: wait.key,
  }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "What should return to the queue?" });
  if (picked) await model.write("undoChoice", dismissKey(picked.key));
}

/** Writes where the value in force is kept, since a workspace's value would hide a new one of the user's. */
function includeOtherFolders(wanted: boolean): Thenable<void> {
  const settings = vscode.workspace.getConfiguration("waypoint");
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const target = settings.inspect("otherFolders")?.workspaceValue === undefined ? Global : Workspace;
  return settings.update("otherFolders", wanted, target);
}

export const registerQueueCommands = (model: Model): vscode.Disposable =>
  registerCommands({
    restoreDismissed: () => restoreDismissed(model),
    showOtherFolders: () => includeOtherFolders(true),
    hideOtherFolders: () => includeOtherFolders(false),
  });
