import type * as vscode from "vscode";
import type { PullMention } from "../../core/pulls/reference";
import type { PullState } from "../../core/pulls/state";

/** What the editor needs to know from the tracker. */
export interface KnownPlans {
  onDidChange: vscode.Event<void>;
  isPlan(path: string): boolean;
  /** The file of the plan in the panel. */
  shownPlanPath(): string | null;
  pullState(path: string, mention: PullMention): PullState | undefined;
}
