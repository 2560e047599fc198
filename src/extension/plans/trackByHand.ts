import { homedir } from "node:os";
import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { abbreviateHome, baseName, isSamePath, unicodeFormsOf } from "../../core/base/paths";
import { age } from "../../core/base/time";
import { trackKey } from "../../core/progress/choice";
import type { TrackedPlan } from "../../core/progress/tracked";
import { registerCommands, showPanel, tell } from "../commands";
import type { Model } from "../model/model";
import { workspaceFolders } from "../settings";
import { onShownPlan } from "./planFiles";
import { findRepositoryPlans } from "./repositoryPlans";

async function pickPlanFile(model: Model): Promise<vscode.Uri | undefined> {
  const found = findRepositoryPlans().then((paths) => model.reader.candidates(paths));
  const items = found.then((candidates) => [
    ...candidates.map(({ path, title, changedAt }) => ({
      label: asLabel(title || baseName(path)),
      description: `${age(Date.now() - changedAt)} ago`,
      detail: asLabel(abbreviateHome(vscode.workspace.asRelativePath(path), homedir())),
      path,
    })),
    { label: "$(folder-opened) Another file…", alwaysShow: true, path: null },
  ]);
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: "Which plan should Waypoint track?",
    matchOnDetail: true,
  });
  if (picked === undefined) return undefined;
  if (picked.path !== null) return vscode.Uri.file(picked.path);
  return (await vscode.window.showOpenDialog({ filters: { Markdown: ["md", "markdown"] }, openLabel: "Track" }))?.[0];
}

/** Tracking a plan by hand. It ties the plan to the session in the panel, if that is live and has no other plan. */
export function registerPlanTracking(model: Model): vscode.Disposable {
  const track = async (uri: vscode.Uri | undefined): Promise<void> => {
    if (uri?.scheme !== "file") return tell("Open a saved plan file first.");
    const path = uri.fsPath;
    const { session } = model.focus;
    const own = model.snapshot.plans.find(({ id }) => id === session?.plan);
    const isFree = own === undefined || isSamePath(own.path, path);
    const tied = session?.registration && isFree ? session.id : null;
    const cwd = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? workspaceFolders()[0];
    if (cwd === undefined) return tell("Open a folder first: Waypoint tracks a plan for a workspace.");
    await model.write("choose", { kind: "track", path, cwd, session: tied, at: Date.now() });
    const plan = model.snapshot.plans.find((one) => one.byHand && isSamePath(one.path, path));
    if (plan && model.focus.plan?.id !== plan.id) await model.pin({ kind: "plan", id: plan.id });
    await showPanel();
  };
  const untrack = async ({ byHand, path, onDisk, text }: TrackedPlan): Promise<void> => {
    if (!byHand || path === null)
      return tell("This plan is not tracked by hand: it shows because a session works on it.");
    for (const form of unicodeFormsOf(path)) await model.write("undoChoice", trackKey(form));
    if (!onDisk && text !== "")
      tell(
        "Stopped tracking. Waypoint has the only copy of this plan, so it stays in “Open Plan…” until you forget it.",
      );
  };
  return registerCommands({
    trackThisPlan: (uri?: vscode.Uri) => track(uri ?? vscode.window.activeTextEditor?.document.uri),
    trackPlan: async () => {
      const uri = await pickPlanFile(model);
      if (uri) await track(uri);
    },
    untrackPlan: onShownPlan(model, untrack),
  });
}
