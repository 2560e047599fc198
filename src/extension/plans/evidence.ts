import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import type { TrackedPlan, TrackedStep } from "../../core/progress/tracked";
import { EVIDENCE_ICONS, stepIcon } from "../../core/view/icons";
import type { Intent } from "../../core/view/intent";
import { evidenceIntent, stepPickLabel } from "../../core/view/panel/steps";
import { registerCommands } from "../commands";
import type { Selection } from "../panel/selection";
import { clock } from "./dates";
import { onShownPlan } from "./planFiles";

type Item = vscode.QuickPickItem & { run(): unknown };

function itemsOf(step: TrackedStep, plan: TrackedPlan, act: (intent: Intent) => unknown): Item[] {
  const { meaning } = stepIcon(step);
  const open: Intent = { kind: "openPlanFile", plan: plan.id, line: step.line };
  const verdict =
    step.basis === "declared" ? `set to ${meaning}` : step.evidence.length > 0 ? meaning : "no work seen yet";
  return [
    {
      label: stepPickLabel(step, plan),
      description: verdict,
      run: () => act(open),
    },
    ...step.evidence.map((evidence) => ({
      label: `$(blank) $(${EVIDENCE_ICONS[evidence.kind].name}) ${asLabel(evidence.text)}`,
      description: `${EVIDENCE_ICONS[evidence.kind].meaning} · ${clock(evidence.at)}`,
      run: () => act(evidenceIntent(evidence) ?? open),
    })),
  ];
}

/** The panel's "why?". */
export function registerEvidence(selection: Selection, act: (intent: Intent) => unknown): vscode.Disposable {
  async function show(plan: TrackedPlan): Promise<void> {
    const write: Item = {
      label: "$(save) Write progress into the plan",
      run: () => vscode.commands.executeCommand("waypoint.writeProgress", plan.id),
    };
    const items = [...plan.steps.flatMap((step) => itemsOf(step, plan, act)), write];
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "The evidence for each step" });
    await picked?.run();
  }
  return registerCommands({ showEvidence: onShownPlan(selection, show) });
}
