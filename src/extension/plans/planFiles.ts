import * as vscode from "vscode";
import { baseName, isSamePath } from "../../core/base/paths";
import type { TrackedPlan } from "../../core/progress/tracked";
import { registerCommands, tell } from "../commands";
import { watch } from "../model/effects";
import type { Model } from "../model/model";

type Text = string | undefined;

/** Serves a scheme's read-only documents about plans, and keeps the open ones up to date. */
export function provideDocuments(
  scheme: string,
  model: Model,
  textOf: (uri: vscode.Uri) => Text | Promise<Text>,
): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: async (uri) => (await textOf(uri)) ?? "Waypoint is not following this plan now.",
    }),
    watch(
      () => model.snapshot,
      () => {
        for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === scheme) changed.fire(uri);
      },
    ),
  );
}

const SCHEME = "waypoint-plan";

export const PLAN_GONE = "That plan is no longer known.";

type PlanAddress = Pick<TrackedPlan, "id" | "path" | "onDisk">;

/** The plan's file or, when that no longer holds it, its last known text as a read-only document. */
export function uriOf({ id, path, onDisk }: PlanAddress): vscode.Uri {
  if (onDisk && path !== null) return vscode.Uri.file(path);
  return vscode.Uri.from({ scheme: SCHEME, path: `/${baseName(path ?? "plan.md")}`, query: id });
}

/** The id of the plan whose last known text a document shows. The snapshot need not have that plan. */
export const keptPlanAt = (uri: vscode.Uri): string | undefined => (uri.scheme === SCHEME ? uri.query : undefined);

/** The plan that a document shows, from its file or from its last known text. */
export function planShownAt(uri: vscode.Uri, plans: readonly TrackedPlan[]): TrackedPlan | undefined {
  if (uri.scheme === SCHEME) return plans.find(({ id }) => id === uri.query);
  return plans.find(({ onDisk, path }) => onDisk && isSamePath(path, uri.fsPath));
}

export async function openPlan(plan: PlanAddress, line: number | null): Promise<void> {
  const selection = line === null ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uriOf(plan), { selection });
}

async function copyPath({ path }: TrackedPlan): Promise<void> {
  if (path === null) return tell("This plan has no file: its text comes from the transcript.");
  await vscode.env.clipboard.writeText(path);
  vscode.window.setStatusBarMessage("Copied the plan's path", 3000);
}

/** Makes a command of an action on the plan whose id it is given, or else the one that the panel shows. */
export function onShownPlan(
  model: Model,
  action: (plan: TrackedPlan, detail: unknown) => unknown,
): (id?: unknown, detail?: unknown) => unknown {
  return (id, detail) => {
    const plan = typeof id === "string" ? model.snapshot.plans.find((one) => one.id === id) : model.focus.plan;
    if (plan) return action(plan, detail);
    return tell(typeof id === "string" ? PLAN_GONE : "Waypoint is not showing a plan.");
  };
}

export function registerPlanFiles(model: Model): vscode.Disposable {
  return vscode.Disposable.from(
    provideDocuments(SCHEME, model, async ({ query }) => (await model.reader.recordOf(query))?.latest.text),
    registerCommands({
      openPlanFile: onShownPlan(model, (plan) => openPlan(plan, plan.current)),
      copyPlanPath: onShownPlan(model, copyPath),
    }),
  );
}
