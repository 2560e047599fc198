import * as vscode from "vscode";
import { asLabel } from "../core/view/inert";

/** Opens a file, after asking which if there are several. */
export async function openOneOf(paths: readonly string[]): Promise<void> {
  const items = paths.map((path) => ({ label: asLabel(vscode.workspace.asRelativePath(path)), path }));
  const picked =
    items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder: "Open a file" });
  if (picked) await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(picked.path));
}
