// All that needs the plan parser on the editor's thread.
import * as vscode from "vscode";
import { registerCorrections } from "../corrections";
import { registerEditor } from "../editor";
import type { Parts } from "../intents";
import { plansForEditor } from "../plansForEditor";
import { registerRevisions } from "../revisions";

export function startEditing({ subscriptions, extensionUri }: vscode.ExtensionContext, parts: Parts): void {
  subscriptions.push(
    registerRevisions(parts.tracker, parts.spotlight),
    registerCorrections(parts.tracker, parts.spotlight),
    registerEditor(plansForEditor(parts.spotlight), vscode.Uri.joinPath(extensionUri, "media")),
  );
}
