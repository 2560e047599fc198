import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { age } from "../../core/base/time";
import { dismissKey } from "../../core/progress/choice";
import { waitText } from "../../core/queue/waitText";
import type { Tracker } from "../../tracker/tracker";
import { offer, registerCommands, tell } from "../commands";

export async function dismiss(tracker: Tracker, key: string): Promise<void> {
  await tracker.scanService.write("choose", { kind: "dismiss", key, at: Date.now() });
  offer("Dismissed, in every window.", { Undo: () => tracker.scanService.write("undoChoice", dismissKey(key)) });
}

async function restoreDismissed(tracker: Tracker): Promise<void> {
  const { dismissed, plans } = tracker.snapshot;
  if (dismissed.length === 0) return tell("Nothing that you dismissed still waits.");
  const items = dismissed.map((wait) => ({
    label: asLabel(waitText(wait, plans)),
    description: `${age(Date.now() - wait.since)} ago`,
    key: wait.key,
  }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "What should return to the queue?" });
  if (picked) await tracker.scanService.write("undoChoice", dismissKey(picked.key));
}

export const registerDismissal = (tracker: Tracker): vscode.Disposable =>
  registerCommands({ restoreDismissed: () => restoreDismissed(tracker) });
