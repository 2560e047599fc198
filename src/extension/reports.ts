import * as vscode from "vscode";
import type { TrackedPlan } from "../core/progress/tracked";
import { statusMarkdown } from "../core/view/markdown";
import { timelineOf } from "../core/view/timeline";
import { clock } from "./clock";
import { registerCommands } from "./commands";
import { onShownPlan } from "./planFiles";
import type { Spotlight } from "./spotlight";

const SCHEME = "waypoint-timeline";

const timelineUri = ({ id }: TrackedPlan): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, path: "/Timeline", query: id });

/** The timeline, which follows the plan while it is open, and the status as Markdown. */
export function registerReports(spotlight: Spotlight): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const planOf = (id: unknown): TrackedPlan | undefined => spotlight.snapshot.plans.find((plan) => plan.id === id);

  async function copyStatus(id?: unknown): Promise<void> {
    const { snapshot, focus } = spotlight;
    await vscode.env.clipboard.writeText(statusMarkdown(snapshot, { ...focus, plan: planOf(id) ?? focus.plan }));
    vscode.window.setStatusBarMessage("Copied the status as Markdown", 3000);
  }

  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent({ query }) {
        const plan = planOf(query);
        return plan ? timelineOf(plan, clock) : "Waypoint is not following this plan now.";
      },
    }),
    spotlight.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
    }),
    registerCommands({
      copyStatus,
      showTimeline: onShownPlan(spotlight, (plan) => vscode.window.showTextDocument(timelineUri(plan))),
    }),
  );
}
