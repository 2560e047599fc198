import * as vscode from "vscode";
import type { TrackedPlan } from "../../core/progress/tracked";
import { statusMarkdown } from "../../core/view/markdown";
import { timelineOf } from "../../core/view/timeline";
import { registerCommands } from "../commands";
import type { Selection } from "../panel/selection";
import { clock } from "./dates";
import { provideDocuments } from "./documents";
import { onShownPlan } from "./planFiles";

const SCHEME = "waypoint-timeline";

const timelineUri = ({ id }: TrackedPlan): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, path: "/Timeline", query: id });

/** The timeline, which follows the plan while it is open, and the status as Markdown. */
export function registerReports(selection: Selection): vscode.Disposable {
  const planOf = (id: unknown): TrackedPlan | undefined => selection.snapshot.plans.find((plan) => plan.id === id);

  async function copyStatus(id?: unknown): Promise<void> {
    const { snapshot, focus } = selection;
    await vscode.env.clipboard.writeText(statusMarkdown(snapshot, { ...focus, plan: planOf(id) ?? focus.plan }));
    vscode.window.setStatusBarMessage("Copied the status as Markdown", 3000);
  }

  return vscode.Disposable.from(
    provideDocuments(SCHEME, selection, ({ query }) => {
      const plan = planOf(query);
      return plan && timelineOf(plan, clock);
    }),
    registerCommands({
      copyStatus,
      showTimeline: onShownPlan(selection, (plan) => vscode.window.showTextDocument(timelineUri(plan))),
    }),
  );
}
