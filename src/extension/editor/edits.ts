import * as vscode from "vscode";
import { applyEdits, type LineEdit, textEdits } from "../../core/plan/edits";
import { parsePlan } from "../../core/plan/parse";
import type { Plan } from "../../core/plan/plan";
import { changePlanFile } from "../../system/planFile";
import { offer } from "../commands";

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
async function editDocument(document: vscode.TextDocument, edits: readonly LineEdit[]): Promise<void> {
  if (!isEditable(document)) throw new Error("This document is read-only. Save a copy, and edit that.");
  if (!(await vscode.workspace.applyEdit(workspaceEditOf(document, edits))))
    throw new Error("The plan was not edited: it has just changed, or it is read-only.");
}

const RELOAD_WAIT_MS = 3000;

/** A reload pushes the cursor past a changed line, which in a list is into the next step. */
function keepCursors(document: vscode.TextDocument): void {
  const { lineCount } = document;
  const cursors = vscode.window.visibleTextEditors
    .filter((editor) => editor.document === document)
    .map((editor) => ({ editor, selections: editor.selections }));
  const listener = vscode.workspace.onDidChangeTextDocument(({ document: changed }) => {
    if (changed !== document) return;
    listener.dispose();
    if (document.isDirty || document.lineCount !== lineCount) return;
    for (const { editor, selections } of cursors) editor.selections = selections;
  });
  setTimeout(() => listener.dispose(), RELOAD_WAIT_MS);
}

/**
 * Edits a plan so that the panel and the agent, which read its file, see it. A document with no unsaved changes is
 * changed on disk: it may be a moment behind the agent's last edit, and saving it would then conflict. The editor
 * reloads it as one step to undo.
 */
export async function editPlan(
  document: vscode.TextDocument,
  editsFor: (plan: Plan) => readonly LineEdit[],
): Promise<void> {
  const { isDirty, isUntitled, uri } = document;
  const edited = (text: string): string => applyEdits(text, editsFor(parsePlan(text)));
  if (!isDirty && uri.scheme === "file" && changePlanFile(uri.fsPath, edited)) return keepCursors(document);
  await editDocument(document, editsFor(parsePlan(document.getText())));
  if (isUntitled) return;
  if (!isDirty) await document.save();
  else if (vscode.workspace.getConfiguration("files", document).get("autoSave") !== "afterDelay")
    offer("The plan has unsaved changes. The panel and the agent see this one once you save.", {
      Save: () => document.save(),
    });
}
