import type * as vscode from "vscode";
import { plansFolder } from "../../agents/claude/configDir";
import { isWithin, pathKey } from "../../core/base/paths";
import type { Plan } from "../../core/plan/plan";
import type { TrackedPlan } from "../../core/progress/tracked";
import { knownPull, type PullMention } from "../../core/pulls/reference";
import type { PullState } from "../../core/pulls/state";
import { stateOf } from "../../core/queue/snapshot";
import { type EditorSteps, editorSteps } from "../../core/view/editorSteps";
import type { Selection } from "../panel/selection";

/** What the editor needs to know from the tracker. */
export interface KnownPlans {
  onDidChange: vscode.Event<void>;
  isPlan(path: string): boolean;
  /** The file of the plan in the panel. */
  shownPlanPath(): string | null;
  /** A document's steps, with the statuses that the panel gives them. */
  stepsOf(document: vscode.TextDocument, plan: Plan | undefined): EditorSteps;
  pullState(path: string, mention: PullMention): PullState | undefined;
}

/** What the editor's surfaces may know of the tracked plans. */
export function plansForEditor(selection: Selection): KnownPlans {
  const planAt = (path: string): TrackedPlan | undefined =>
    selection.snapshot.plans.find((plan) => plan.onDisk && pathKey(plan.path ?? "") === pathKey(path));
  return {
    onDidChange: selection.onDidChange,
    isPlan(path) {
      const { search } = selection.snapshot;
      const isClaudeCodes = search?.configDirs.some((configDir) => isWithin(path, plansFolder(configDir.path)));
      return isClaudeCodes || planAt(path) !== undefined;
    },
    shownPlanPath: () => (selection.focus.plan?.onDisk ? selection.focus.plan.path : null),
    stepsOf: ({ uri }, plan) => editorSteps(plan?.steps ?? [], plan && planAt(uri.fsPath)),
    pullState(path, mention) {
      const pull = knownPull(mention, planAt(path)?.pulls.map((entry) => entry.pull) ?? []);
      return pull && stateOf(selection.snapshot, pull);
    },
  };
}
