import * as vscode from "vscode";
import { markSteps } from "../../core/plan/marking";
import type { Step, StepStatus } from "../../core/plan/plan";
import { registerCommands } from "../commands";
import { activeStepsEditor } from "./activePlan";
import { editAndSave } from "./edits";
import type { KnownPlans } from "./knownPlans";
import type { OpenPlans } from "./openPlans";

export const MARKINGS: readonly { command: string; verb: string; status: StepStatus }[] = [
  { command: "startStep", verb: "Start", status: "active" },
  { command: "finishStep", verb: "Finish", status: "done" },
  { command: "blockStep", verb: "Block", status: "blocked" },
  { command: "skipStep", verb: "Skip", status: "skipped" },
];

/** A step as it was when it was pointed at. The text may have changed since. */
export interface StepTarget {
  document: vscode.TextDocument;
  step: Step;
}

/** The commands that set a step's status: the step of a CodeLens, or else the one at the cursor. */
export function registerMarking(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  async function atCursor(): Promise<StepTarget> {
    const { document, selection } = await activeStepsEditor(plans, known);
    const cursor = selection.active.line + 1;
    const step = plans.planOf(document).steps.findLast(({ line, endLine }) => line <= cursor && cursor <= endLine);
    if (step === undefined) throw new Error("Put the cursor in a step first.");
    return { document, step };
  }

  async function mark({ document, step }: StepTarget, status: StepStatus): Promise<void> {
    const plan = plans.planOf(document);
    const namesakes = plan.steps.filter(({ label, title }) => label === step.label && title === step.title);
    const present = namesakes.length === 1 ? namesakes[0] : namesakes.find((one) => one === step);
    if (present === undefined) throw new Error("That step has just changed, so it was not marked. Try again.");
    await editAndSave(document, markSteps(plan, new Map([[present.line, status]])));
  }

  return vscode.Disposable.from(
    ...MARKINGS.map(({ command, status }) =>
      registerCommands({ [command]: async (target?: StepTarget) => mark(target ?? (await atCursor()), status) }),
    ),
  );
}
