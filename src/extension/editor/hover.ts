import * as vscode from "vscode";
import { basisOf, captionOf, openItemsOf } from "../../core/view/stepCaption";
import type { KnownPlans } from "./knownPlans";
import { ANY_DOCUMENT, type OpenPlans } from "./openPlans";

/** Says of a step's line where the step stands, how Waypoint knows, and what is left of it. */
export function registerHover(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  return vscode.languages.registerHoverProvider(ANY_DOCUMENT, {
    provideHover(document, { line }) {
      const plan = plans.planFor("waypoint.editor.hover", document);
      const { steps } = known.stepsOf(document, plan);
      const step = steps.find((one) => one.line === line + 1);
      if (plan === undefined || step === undefined) return undefined;
      const caption = captionOf(step, (mention) => known.pullState(document.uri.fsPath, mention), Date.now());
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
