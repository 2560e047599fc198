import * as vscode from "vscode";
import type { TrackedPlan } from "../../core/progress/tracked";
import { focusOf } from "../../core/view/focus";
import { statusMarkdown } from "../../core/view/markdown";
import { timelineOf } from "../../core/view/timeline";
import { registerCommands } from "../commands";
import type { Selection } from "../panel/selection";
import type { Reviews } from "../review/reviews";
import { clock } from "./dates";
import { provideDocuments } from "./documents";
import { onShownPlan, planShownAt } from "./planFiles";

const SCHEME = "waypoint-timeline";

const timelineUri = ({ id }: TrackedPlan): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, path: "/Timeline", query: id });

/** The timeline, which follows the plan while it is open, and the status as Markdown. */
export function registerReports(selection: Selection, reviews: Reviews): vscode.Disposable {
  const planOf = (id: unknown): TrackedPlan | undefined => selection.snapshot.plans.find((plan) => plan.id === id);

  async function copyStatus(id?: unknown): Promise<void> {
    const { snapshot, focus } = selection;
    const open = vscode.window.activeTextEditor?.document.uri;
    const plan = planOf(id) ?? (open && planShownAt(open, snapshot.plans));
    const isOther = plan !== undefined && plan.id !== focus.plan?.id;
    const subject = isOther ? focusOf(snapshot, { pinned: { kind: "plan", id: plan.id }, inTerminal: null }) : focus;
    await vscode.env.clipboard.writeText(statusMarkdown(snapshot, subject, reviews.reviewed));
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
