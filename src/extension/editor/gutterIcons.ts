import * as vscode from "vscode";
import { STEP_STATUSES } from "../../core/plan/plan";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

/** Draws each step's status in the gutter. The icons carry their own colours: the gutter gives an image none. */
export function registerGutterIcons(plans: OpenPlans, known: KnownPlans, media: vscode.Uri): vscode.Disposable {
  const icons = STEP_STATUSES.map((status) => ({
    status,
    type: vscode.window.createTextEditorDecorationType({
      gutterIconPath: vscode.Uri.joinPath(media, "steps", `${status}.svg`),
      gutterIconSize: "75%",
    }),
  }));

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { steps } = known.stepsOf(editor.document, plans.planFor("waypoint.editor.gutterIcons", editor.document));
      for (const { status, type } of icons) {
        const lines = steps.filter((step) => step.status === status).map(({ line }) => line - 1);
        editor.setDecorations(
          type,
          lines.map((line) => new vscode.Range(line, 0, line, 0)),
        );
      }
    }
  }

  draw();
  return vscode.Disposable.from(
    ...icons.map(({ type }) => type),
    plans.onDidChange(draw),
    known.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
  );
}
