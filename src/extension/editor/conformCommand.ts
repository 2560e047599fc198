import * as vscode from "vscode";
import { conform, conformObstacle } from "../../core/plan/conform";
import { registerCommands, tell } from "../commands";
import { activeStepsEditor } from "./activePlan";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";
import type { Proposals } from "./proposals";

const WAYS = [
  { label: "Add markers", detail: "Gives each step a marked heading. List entries become headings.", rewrite: false },
  { label: "Rewrite headings", detail: "Also relabels the step headings and brings them to one depth.", rewrite: true },
];

export function registerConformCommand(plans: OpenPlans, known: KnownPlans, proposals: Proposals): vscode.Disposable {
  return registerCommands({
    async conformPlan() {
      const { document } = await activeStepsEditor(plans, known);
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
