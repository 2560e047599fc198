import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { baseName } from "../../core/base/paths";
import { conform, conformObstacle } from "../../core/plan/conform";
import { applyEdits, type LineEdit } from "../../core/plan/edits";
import { parsePlan } from "../../core/plan/parse";
import { offer, registerCommands, tell } from "../commands";
import { editPlan } from "./edits";
import { activeStepsEditor, type OpenPlans } from "./openPlans";

const SCHEME = "waypoint-proposal";

interface Proposal {
  document: vscode.TextDocument;
  /** The lines that the edits were made for. */
  lines: readonly string[];
  edits: readonly LineEdit[];
  text: string;
}

/** Edits that the user sees as a diff before they are made. */
export class Proposals implements vscode.Disposable {
  /** By the query of the diff's right side. A proposal lasts as long as its diff. */
  private readonly open = new Map<string, Proposal>();
  private lastId = 0;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => this.open.get(query)?.text,
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
      if (uri.scheme === SCHEME && isClosed) this.open.delete(uri.query);
    }),
    // The diff's own button, which is still there when the notification has gone.
    registerCommands({ applyProposal: (preview: vscode.Uri) => this.apply(preview) }),
  );

  async show(document: vscode.TextDocument, edits: readonly LineEdit[], outcome: string): Promise<void> {
    const name = baseName(document.uri.path);
    const preview = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(++this.lastId) });
    const text = applyEdits(document.getText(), edits);
    this.open.set(preview.query, { document, lines: parsePlan(document.getText()).lines, edits, text });
    await vscode.commands.executeCommand("vscode.diff", document.uri, preview, `${name} ↔ ${outcome}`, {
      preview: false,
    });
    // Not modal, so that the diff can be scrolled.
    offer("Apply these changes to the plan?", { Apply: () => this.apply(preview), Discard: () => this.close(preview) });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async apply(preview: vscode.Uri): Promise<void> {
    const proposal = this.open.get(preview.query);
    if (proposal === undefined) throw new Error("That diff has been closed. Run the command again.");
    const { document, lines, edits } = proposal;
    // In a tab of its own first: closing the only tab of an unsaved document would ask to save it.
    await vscode.window.showTextDocument(document, { preview: false });
    await this.close(preview);
    await editPlan(document, (plan) => {
      if (isDeepStrictEqual(plan.lines, lines)) return edits;
      throw new Error("The plan changed after the diff was made, so nothing was applied. Run the command again.");
    });
  }

  private async close(preview: vscode.Uri): Promise<void> {
    this.open.delete(preview.query);
    const diffs = vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(({ input }) => input instanceof vscode.TabInputTextDiff && `${input.modified}` === `${preview}`);
    await vscode.window.tabGroups.close(diffs);
  }
}

const WAYS = [
  { label: "Add markers", detail: "Gives each step a marked heading. List entries become headings.", rewrite: false },
  { label: "Rewrite headings", detail: "Also relabels the step headings and brings them to one depth.", rewrite: true },
];

export function registerConformCommand(plans: OpenPlans, proposals: Proposals): vscode.Disposable {
  return registerCommands({
    async conformPlan() {
      const { document } = await activeStepsEditor(plans);
      const useful = WAYS.filter((way) => conform(plans.planOf(document), way).length > 0);
      if (useful.length === 0) {
        const obstacle = conformObstacle(plans.planOf(document));
        return tell(obstacle === null ? "This plan already conforms." : `Cannot conform the plan: ${obstacle}.`);
      }
      const way = await vscode.window.showQuickPick(useful, {
        placeHolder: "How far may Waypoint go? A diff comes first.",
      });
      // The agent may have edited the plan while the picker was open.
      if (way) await proposals.show(document, conform(plans.planOf(document), way), "Conformed");
    },
  });
}
