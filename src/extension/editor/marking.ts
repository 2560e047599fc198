import * as vscode from "vscode";
import type { LineEdit } from "../../core/plan/edits";
import { markSteps } from "../../core/plan/marking";
import { isSettled, type Plan, type Step, type StepStatus } from "../../core/plan/plan";
import { identify } from "../../core/progress/stepIdentity";
import { registerCommands } from "../commands";
import { editPlan, isEditable } from "./edits";
import { ANY_DOCUMENT, activeStepsEditor, type OpenPlans } from "./openPlans";

const MARKINGS: readonly { command: string; verb: string; status: StepStatus }[] = [
  { command: "startStep", verb: "Start", status: "active" },
  { command: "finishStep", verb: "Finish", status: "done" },
  { command: "blockStep", verb: "Block", status: "blocked" },
  { command: "skipStep", verb: "Skip", status: "skipped" },
];

/** A step as it was when it was pointed at. The text may have changed since. */
interface StepTarget {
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
export function registerMarking(plans: OpenPlans): vscode.Disposable {
  async function atCursor(): Promise<StepTarget> {
    const { document, selection } = await activeStepsEditor(plans);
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

function lensesOf(document: vscode.TextDocument, plan: Plan, step: Step): vscode.CodeLens[] {
  const target: StepTarget = { document, plan, step };
  // A step that is over can only be started again, which keeps a long plan's past quiet.
  const offered = MARKINGS.filter(({ status }) => (isSettled(step) ? status === "active" : status !== step.status));
  return offered.map(
    ({ command, verb }) =>
      new vscode.CodeLens(document.lineAt(step.line - 1).range, {
        title: verb,
        command: `waypoint.${command}`,
        arguments: [target],
      }),
  );
}

/** Start, Finish, Block and Skip above each step. */
export function registerCodeLens(plans: OpenPlans): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(ANY_DOCUMENT, {
    onDidChangeCodeLenses: (listener) => plans.onDidChange(() => listener()),
    provideCodeLenses(document) {
      const plan = isEditable(document) ? plans.planFor("waypoint.editor.codeLens", document) : undefined;
      return plan?.steps.flatMap((step) => lensesOf(document, plan, step)) ?? [];
    },
  });
}
