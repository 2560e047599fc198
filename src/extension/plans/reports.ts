import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { clip, oneLine } from "../../core/base/text";
import type { TrackedPlan } from "../../core/progress/tracked";
import { COMPARISONS, type Comparison } from "../../core/view/comparison";
import { focusOf } from "../../core/view/focus";
import { statusMarkdown } from "../../core/view/markdown";
import { timelineOf } from "../../core/view/panel/timeline";
import { registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import { keptPlanAt, onShownPlan, PLAN_GONE, planShownAt, provideDocuments } from "./planFiles";

/** Such as `Mar 2, 14:05`, in the editor's language. */
export const clock = (at: number): string =>
  new Date(at).toLocaleString(vscode.env.language, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });

const TIMELINE_SCHEME = "waypoint-timeline";

const timelineUri = ({ id }: TrackedPlan): vscode.Uri =>
  vscode.Uri.from({ scheme: TIMELINE_SCHEME, path: "/Timeline", query: id });

/** The timeline, which follows the plan while it is open, and the status as Markdown. */
export function registerReports(model: Model): vscode.Disposable {
  const planOf = (id: unknown): TrackedPlan | undefined => model.snapshot.plans.find((plan) => plan.id === id);

  function planInEditor(): string | undefined {
    const open = vscode.window.activeTextEditor?.document.uri;
    if (open === undefined) return undefined;
    return open.scheme === TIMELINE_SCHEME
      ? open.query
      : (keptPlanAt(open) ?? planShownAt(open, model.snapshot.plans)?.id);
  }

  /** With no plan's id, it copies what the panel shows. */
  async function copyStatusOf(id: string | undefined): Promise<void> {
    const { focus } = model;
    const snapshot = id === undefined ? model.snapshot : await model.snapshotWith(id);
    const isOther = id !== undefined && id !== focus.plan?.id;
    const subject = isOther ? focusOf(snapshot, { pinned: { kind: "plan", id }, inTerminal: null }) : focus;
    if (isOther && subject.plan?.id !== id) return tell(PLAN_GONE);
    const title = (subject.plan ?? subject.session)?.title;
    if (title === undefined) return tell("There is no session or plan in the panel.");
    await vscode.env.clipboard.writeText(statusMarkdown(snapshot, subject, snapshot.reviewed));
    vscode.window.setStatusBarMessage(`Copied the status of “${asLabel(title)}”`, 3000);
  }

  return vscode.Disposable.from(
    provideDocuments(TIMELINE_SCHEME, model, ({ query }) => {
      const plan = planOf(query);
      return plan && timelineOf(plan, clock);
    }),
    registerCommands({
      copyStatus: (id?: unknown) => copyStatusOf(typeof id === "string" ? id : planInEditor()),
      copyPanelStatus: () => copyStatusOf(undefined),
      showTimeline: onShownPlan(model, (plan) => vscode.window.showTextDocument(timelineUri(plan))),
    }),
  );
}

const REVISION_SCHEME = "waypoint-revision";

type Kind = keyof typeof COMPARISONS;

/** VS Code's diff between a plan's presentations, and between its approval and now. */
export function registerRevisions(model: Model): vscode.Disposable {
  async function compare(kind: Kind, plan: string): Promise<Comparison> {
    const record = await model.reader.recordOf(plan);
    return record ? COMPARISONS[kind].compare(record) : "Waypoint has no record of this plan.";
  }

  async function show(kind: Kind, { id, title }: TrackedPlan): Promise<void> {
    const comparison = await compare(kind, id);
    if (typeof comparison === "string") return tell(comparison);
    const side = (name: string): vscode.Uri =>
      vscode.Uri.from({ scheme: REVISION_SCHEME, path: `/${kind}/${name}.md`, query: id });
    const label = `${COMPARISONS[kind].title}: ${clip(oneLine(title), 40)}`;
    // The feedback is at the top, which the editor would otherwise scroll past.
    const options = kind === "revision" ? { selection: new vscode.Range(0, 0, 0, 0) } : {};
    await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), label, options);
  }

  return vscode.Disposable.from(
    provideDocuments(REVISION_SCHEME, model, async ({ path, query }) => {
      const comparison = await compare(path.startsWith("/revision/") ? "revision" : "approval", query);
      return typeof comparison === "string" ? comparison : comparison[path.endsWith("/before.md") ? "before" : "after"];
    }),
    registerCommands({
      showRevision: onShownPlan(model, (plan) => show("revision", plan)),
      showChangesSinceApproval: onShownPlan(model, (plan) => show("approval", plan)),
    }),
  );
}
