import * as vscode from "vscode";
import { captionOf } from "../../core/view/stepCaption";
import type { Tone } from "../../core/view/viewModel";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

const COLOURS: Record<Tone, string> = {
  good: "charts.green",
  bad: "editorError.foreground",
  attention: "editorWarning.foreground",
  busy: "editorInfo.foreground",
  muted: "descriptionForeground",
};

/** Writes each step's status, item count and pull request need after its heading. */
export function registerDecorations(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  const type = vscode.window.createTextEditorDecorationType({ after: { margin: "0 0 0 2ch", fontStyle: "italic" } });

  function captionsIn(document: vscode.TextDocument): vscode.DecorationOptions[] {
    return known.stepsOf(document, plans.planFor("waypoint.editor.decorations", document)).steps.map((step) => {
      const { text, tone } = captionOf(step, (mention) => known.pullState(document.uri.fsPath, mention), Date.now());
      return {
        // The whole line, so that the caption stays at its end while the user types there.
        range: document.lineAt(step.line - 1).range,
        renderOptions: { after: { contentText: text, color: new vscode.ThemeColor(COLOURS[tone]) } },
      };
    });
  }

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(type, captionsIn(editor.document));
  }

  draw();
  return vscode.Disposable.from(
    type,
    plans.onDidChange(draw),
    known.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
  );
}
