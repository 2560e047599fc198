import * as vscode from "vscode";
import { type Diagnostics, diagnosticOf } from "./diagnostics";
import { isEditable, workspaceEditOf } from "./edits";
import { ANY_DOCUMENT } from "./openPlans";

/** Its edit is worked out only once it is chosen, since some fixes read the whole plan again. */
type QuickFix = vscode.CodeAction & { makeEdit(): vscode.WorkspaceEdit };

export function registerQuickFixes(diagnostics: Diagnostics): vscode.Disposable {
  const provider: vscode.CodeActionProvider<QuickFix> = {
    provideCodeActions(document, { start, end }) {
      if (!isEditable(document)) return [];
      const { version } = document;
      return diagnostics.problemsIn(document).flatMap((problem) => {
        const { fix } = problem;
        const diagnostic = diagnosticOf(document, problem);
        const { line } = diagnostic.range.start;
        if (fix === null || line < start.line || line > end.line) return [];
        const makeEdit = (): vscode.WorkspaceEdit => {
          if (document.version !== version) throw new Error("The plan has changed. Choose the quick fix again.");
          return workspaceEditOf(document, fix.edits());
        };
        const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
        return Object.assign(action, { diagnostics: [diagnostic], makeEdit });
      });
    },
    resolveCodeAction: (action) => Object.assign(action, { edit: action.makeEdit() }),
  };
  return vscode.languages.registerCodeActionsProvider(ANY_DOCUMENT, provider, {
    providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
  });
}
