import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { applyEdits, type LineEdit, textEdits } from "../../core/plan/edits";
import { parsePlan } from "../../core/plan/parse";
import type { Plan } from "../../core/plan/plan";
import { linesOf } from "../../core/receipt/review/comment";
import { ignore } from "../../system/errors";
import { changePlanFile, readPlanFile } from "../../system/planFile";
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

/** A reload pushes the cursor past a changed line, which in a list is into the next step. */
function keepCursors(document: vscode.TextDocument): vscode.Disposable {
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
  return listener;
}

/** VS Code's watcher misses some files, such as those in nested folders that were made after the window opened. */
async function reloadIfBehind(document: vscode.TextDocument): Promise<void> {
  const file = readPlanFile(document.uri.fsPath);
  const isBehind = (): boolean =>
    !document.isDirty && file.kind === "read" && !isDeepStrictEqual(linesOf(file.text), linesOf(document.getText()));
  // A hidden editor reloads when it is shown.
  const editor = vscode.window.visibleTextEditors.find((one) => one.document === document);
  if (!editor || !isBehind()) return;
  // The command takes no argument, and drops the unsaved changes of whatever has the focus.
  await vscode.window.showTextDocument(document, editor.viewColumn);
  if (vscode.window.activeTextEditor?.document === document && isBehind())
    await vscode.commands.executeCommand("workbench.action.files.revert");
}

let lastFileEdit: Promise<unknown> = Promise.resolve();

/** Edits take turns, because each would take another's mark on its step for a lost one, and make its own again. */
function editFile(document: vscode.TextDocument, change: (text: string) => string): Promise<boolean> {
  const edit = lastFileEdit.then(async () => {
    const cursors = keepCursors(document);
    try {
      return await changePlanFile(document.uri.fsPath, change);
    } finally {
      await reloadIfBehind(document).finally(() => cursors.dispose());
    }
  });
  lastFileEdit = edit.catch(ignore);
  return edit;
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
  if (!isDirty && uri.scheme === "file" && (await editFile(document, edited))) return;
  await editDocument(document, editsFor(parsePlan(document.getText())));
  if (isUntitled) return;
  if (!isDirty) await document.save();
  else if (vscode.workspace.getConfiguration("files", document).get("autoSave") !== "afterDelay")
    offer("The plan has unsaved changes. The panel and the agent see this one once you save.", {
      Save: () => document.save(),
    });
}
