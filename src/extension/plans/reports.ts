import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import type { TrackedPlan } from "../../core/progress/tracked";
import { focusOf } from "../../core/view/focus";
import { statusMarkdown } from "../../core/view/markdown";
import { timelineOf } from "../../core/view/panel/timeline";
import { registerCommands, tell } from "../commands";
import type { Selection } from "../panel/selection";
import type { Reviews } from "../review/reviews";
import { clock } from "./dates";
import { provideDocuments } from "./documents";
import { keptPlanAt, onShownPlan, PLAN_GONE, planShownAt } from "./planFiles";

const SCHEME = "waypoint-timeline";

const timelineUri = ({ id }: TrackedPlan): vscode.Uri =>
  vscode.Uri.from({ scheme: SCHEME, path: "/Timeline", query: id });

/** The timeline, which follows the plan while it is open, and the status as Markdown. */
export function registerReports(selection: Selection, reviews: Reviews): vscode.Disposable {
  const planOf = (id: unknown): TrackedPlan | undefined => selection.snapshot.plans.find((plan) => plan.id === id);

  function planInEditor(): string | undefined {
    const open = vscode.window.activeTextEditor?.document.uri;
    if (open === undefined) return undefined;
    return open.scheme === SCHEME ? open.query : (keptPlanAt(open) ?? planShownAt(open, selection.snapshot.plans)?.id);
  }

  /** With no plan's id, it copies what the panel shows. */
  async function copyStatusOf(id: string | undefined): Promise<void> {
    const { focus } = selection;
    const snapshot = id === undefined ? selection.snapshot : await selection.snapshotWith(id);
    const isOther = id !== undefined && id !== focus.plan?.id;
    const subject = isOther ? focusOf(snapshot, { pinned: { kind: "plan", id }, inTerminal: null }) : focus;
    if (isOther && subject.plan?.id !== id) return tell(PLAN_GONE);
    const title = (subject.plan ?? subject.session)?.title;
    if (title === undefined) return tell("There is no session or plan in the panel.");
    await vscode.env.clipboard.writeText(statusMarkdown(snapshot, subject, reviews.reviewed));
    vscode.window.setStatusBarMessage(`Copied the status of “${asLabel(title)}”`, 3000);
  }

  return vscode.Disposable.from(
    provideDocuments(SCHEME, selection, ({ query }) => {
      const plan = planOf(query);
      return plan && timelineOf(plan, clock);
    }),
    registerCommands({
      copyStatus: (id?: unknown) => copyStatusOf(typeof id === "string" ? id : planInEditor()),
      copyPanelStatus: () => copyStatusOf(undefined),
      showTimeline: onShownPlan(selection, (plan) => vscode.window.showTextDocument(timelineUri(plan))),
    }),
  );
}
