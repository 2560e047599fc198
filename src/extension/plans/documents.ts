import * as vscode from "vscode";
import type { Selection } from "../panel/selection";

type Text = string | undefined;

/** Serves a scheme's read-only documents about plans, and keeps the open ones up to date. */
export function provideDocuments(
  scheme: string,
  selection: Selection,
  textOf: (uri: vscode.Uri) => Text | Promise<Text>,
): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: async (uri) => (await textOf(uri)) ?? "Waypoint is not following this plan now.",
    }),
    selection.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === scheme) changed.fire(uri);
    }),
  );
}
