import * as vscode from "vscode";
import type { LineEdit } from "../../core/plan/edits";
import { markSteps } from "../../core/plan/marking";
import type { Plan, Step, StepStatus } from "../../core/plan/plan";
import { identify } from "../../core/progress/stepIdentity";
import { registerCommands } from "../commands";
import { activeStepsEditor } from "./activePlan";
import { editPlan } from "./edits";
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
  plan: Plan;
  step: Step;
}

export function marksFor(plan: Plan, statuses: ReadonlyMap<number, StepStatus>): LineEdit[] {
  const edits = markSteps(plan, statuses);
  if (edits === null) throw new Error("A mark would change how this plan reads. Run Waypoint: Conform Plan first.");
  return edits;
}

function mark({ document, plan: seen, step }: StepTarget, status: StepStatus): Promise<void> {
  const before = identify(seen.steps, []);
  const id = before.find(({ line }) => line === step.line)?.id;
  return editPlan(document, (plan) => {
    const present = identify(plan.steps, before).find((one) => one.id === id);
    if (present === undefined) throw new Error("That step has just been removed, so it was not marked.");
    return marksFor(plan, new Map([[present.line, status]]));
  });
}

/** The commands that set a step's status: the step of a CodeLens, or else the one at the cursor. */
export function registerMarking(plans: OpenPlans, known: KnownPlans): vscode.Disposable {
  async function atCursor(): Promise<StepTarget> {
    const { document, selection } = await activeStepsEditor(plans, known);
    const cursor = selection.active.line + 1;
    const plan = plans.planOf(document);
    const step = plan.steps.findLast(({ line, endLine }) => line <= cursor && cursor <= endLine);
    if (step === undefined) throw new Error("Put the cursor in a step first.");
    return { document, plan, step };
  }

  return vscode.Disposable.from(
    ...MARKINGS.map(({ command, status }) =>
      registerCommands({ [command]: async (target?: StepTarget) => mark(target ?? (await atCursor()), status) }),
    ),
  );
}
