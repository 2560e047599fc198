import * as vscode from "vscode";
import { type LineEdit, textEdits } from "../../core/plan/edits";

/** False for a read-only document, such as the last known text of a plan whose file is gone. */
export const isEditable = ({ isUntitled, uri }: vscode.TextDocument): boolean =>
  isUntitled || vscode.workspace.fs.isWritableFileSystem(uri.scheme) === true;

export function workspaceEditOf(document: vscode.TextDocument, edits: readonly LineEdit[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { start, end, text } of textEdits(document.getText(), edits))
    edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
  return edit;
}

/** Applies edits made for the document's present text, as one step to undo. Its line ends and BOM stay. */
export async function editDocument(document: vscode.TextDocument, edits: readonly LineEdit[]): Promise<void> {
  if (!isEditable(document)) throw new Error("This document is read-only. Save a copy, and edit that.");
  if (!(await vscode.workspace.applyEdit(workspaceEditOf(document, edits))))
    throw new Error("The plan was not edited: it has just changed, or it is read-only.");
}

/** Saves unless the user has unsaved changes: the panel and the agent read the file, not the buffer. */
export async function editAndSave(document: vscode.TextDocument, edits: readonly LineEdit[]): Promise<void> {
  const wasSaved = !document.isDirty && !document.isUntitled;
  await editDocument(document, edits);
  if (wasSaved) await document.save();
}
