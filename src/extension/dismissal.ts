import * as vscode from "vscode";
import { dismissKey } from "../core/progress/choice";
import { age } from "../core/view/age";
import { asLabel } from "../core/view/inert";
import { waitText } from "../core/view/waitText";
import type { Tracker } from "../tracker/tracker";
import { registerCommands } from "./commands";
import { offer, tell } from "./messages";

export async function dismiss(tracker: Tracker, key: string): Promise<void> {
  await tracker.lookout.choose({ kind: "dismiss", key, at: Date.now() });
  offer("Dismissed, in every window.", { Undo: () => tracker.lookout.takeBack(dismissKey(key)) });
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
  if (picked) await tracker.lookout.takeBack(dismissKey(picked.key));
}

export const registerDismissal = (tracker: Tracker): vscode.Disposable =>
  registerCommands({ restoreDismissed: () => restoreDismissed(tracker) });
