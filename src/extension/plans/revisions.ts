import * as vscode from "vscode";
import { clip, oneLine } from "../../core/base/text";
import type { TrackedPlan } from "../../core/progress/tracked";
import { COMPARISONS, type Comparison } from "../../core/view/comparison";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands, tell } from "../commands";
import type { Selection } from "../panel/selection";
import { provideDocuments } from "./documents";
import { onShownPlan } from "./planFiles";

const SCHEME = "waypoint-revision";

type Kind = keyof typeof COMPARISONS;

/** VS Code's diff between a plan's presentations, and between its approval and now. */
export function registerRevisions(tracker: Tracker, selection: Selection): vscode.Disposable {
  async function compare(kind: Kind, plan: string): Promise<Comparison> {
    const record = await tracker.scanService.recordOf(plan);
    return record ? COMPARISONS[kind].compare(record) : "Waypoint has no record of this plan.";
  }

  async function show(kind: Kind, { id, title }: TrackedPlan): Promise<void> {
    const comparison = await compare(kind, id);
    if (typeof comparison === "string") return tell(comparison);
    const side = (name: string): vscode.Uri =>
      vscode.Uri.from({ scheme: SCHEME, path: `/${kind}/${name}.md`, query: id });
    const label = `${COMPARISONS[kind].title}: ${clip(oneLine(title), 40)}`;
    // The feedback is at the top, which the editor would otherwise scroll past.
    const options = kind === "revision" ? { selection: new vscode.Range(0, 0, 0, 0) } : {};
    await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), label, options);
  }

  return vscode.Disposable.from(
    provideDocuments(SCHEME, selection, async ({ path, query }) => {
      const comparison = await compare(path.startsWith("/revision/") ? "revision" : "approval", query);
      return typeof comparison === "string" ? comparison : comparison[path.endsWith("/before.md") ? "before" : "after"];
    }),
    registerCommands({
      showRevision: onShownPlan(selection, (plan) => show("revision", plan)),
      showChangesSinceApproval: onShownPlan(selection, (plan) => show("approval", plan)),
    }),
  );
}
