import * as vscode from "vscode";
import { STEP_STATUSES } from "../../core/plan/plan";
import { basisOf, captionOf, openItemsOf } from "../../core/view/stepCaption";
import type { Tone } from "../../core/view/viewModel";
import { watch } from "../model/effects";
import { ANY_DOCUMENT, type OpenPlans } from "./openPlans";

const COLOURS: Record<Tone, string> = {
  good: "charts.green",
  bad: "editorError.foreground",
  attention: "editorWarning.foreground",
  busy: "editorInfo.foreground",
  muted: "descriptionForeground",
};

/** Writes each step's status, item count and pull request need after its heading. */
export function registerDecorations(plans: OpenPlans): vscode.Disposable {
  const type = vscode.window.createTextEditorDecorationType({ after: { margin: "0 0 0 2ch", fontStyle: "italic" } });

  function captionsIn(document: vscode.TextDocument): vscode.DecorationOptions[] {
    return plans.stepsOf(document, plans.planFor("waypoint.editor.decorations", document)).steps.map((step) => {
      const { text, tone } = captionOf(step, (mention) => plans.pullState(document.uri.fsPath, mention), Date.now());
      return {
        // The whole line, so that the caption stays at its end while the user types there.
        range: document.lineAt(step.line - 1).range,
        renderOptions: { after: { contentText: text, color: new vscode.ThemeColor(COLOURS[tone]) } },
      };
    });
  }

  return vscode.Disposable.from(type, decorate(plans, type, captionsIn));
}

/** Keeps one kind of decoration in step with the visible plans. */
const decorate = (
  plans: OpenPlans,
  type: vscode.TextEditorDecorationType,
  view: (document: vscode.TextDocument) => vscode.DecorationOptions[],
): vscode.Disposable =>
  watch(
    () => vscode.window.visibleTextEditors.map((editor) => ({ editor, decorations: view(editor.document) })),
    (editors) => {
      for (const { editor, decorations } of editors) editor.setDecorations(type, decorations);
    },
    plans.onDidChange,
    vscode.window.onDidChangeVisibleTextEditors,
  );

/** Draws each step's status in the gutter. The icons carry their own colours: the gutter gives an image none. */
export function registerGutterIcons(plans: OpenPlans, media: vscode.Uri): vscode.Disposable {
  const icons = STEP_STATUSES.flatMap((status) => {
    const type = vscode.window.createTextEditorDecorationType({
      gutterIconPath: vscode.Uri.joinPath(media, "steps", `${status}.svg`),
      gutterIconSize: "75%",
    });
    const linesIn = (document: vscode.TextDocument): vscode.DecorationOptions[] =>
      plans
        .stepsOf(document, plans.planFor("waypoint.editor.gutterIcons", document))
        .steps.filter((step) => step.status === status)
        .map(({ line }) => ({ range: new vscode.Range(line - 1, 0, line - 1, 0) }));
    return [type, decorate(plans, type, linesIn)];
  });
  return vscode.Disposable.from(...icons);
}

/** Says of a step's line where the step stands, how Waypoint knows, and what is left of it. */
export function registerHover(plans: OpenPlans): vscode.Disposable {
  return vscode.languages.registerHoverProvider(ANY_DOCUMENT, {
    provideHover(document, { line }) {
      const plan = plans.planFor("waypoint.editor.hover", document);
      const { steps } = plans.stepsOf(document, plan);
      const step = steps.find((one) => one.line === line + 1);
      if (plan === undefined || step === undefined) return undefined;
      const caption = captionOf(step, (mention) => plans.pullState(document.uri.fsPath, mention), Date.now());
      const text = new vscode.MarkdownString(`**Step ${steps.indexOf(step) + 1} of ${steps.length}** · `)
        .appendText(caption.text)
        .appendMarkdown(`\n\n${basisOf(plan, step)}`);
      const items = openItemsOf(step);
      // In a code block, since escaped Markdown still turns addresses of any scheme into links.
      if (items.length > 0) text.appendCodeblock(items.join("\n"), "plaintext");
      return new vscode.Hover(text, document.lineAt(line).range);
    },
  });
}
