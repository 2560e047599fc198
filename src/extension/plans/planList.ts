import * as vscode from "vscode";
import { asMessage } from "../../core/base/escape";
import { wordsOf } from "../../core/base/text";
import type { PlanListEntry } from "../../core/view/planList";
import { WorkerScanService } from "../../tracker/scan/workerScanService";
import { showPanel } from "../commands";
import type { Model } from "../model/model";
import { currentScope } from "../settings";
import { openPlan, uriOf } from "./planFiles";

/** Reads every project on a thread of its own, so that the panel stays live meanwhile. */
export async function readPlanList(workerScript: string): Promise<PlanListEntry[]> {
  const scope = { ...currentScope(), folders: null, recentDays: null, trusted: false };
  const scanService = new WorkerScanService(workerScript, scope, { onScan() {}, onFailure() {} });
  return scanService.listPlans().finally(() => scanService.dispose());
}

async function save(entry: PlanListEntry): Promise<void> {
  const { title, text, onDisk } = entry;
  const name = `${wordsOf(title).slice(0, 8).join("-") || "plan"}.md`;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, name);
  const uri = await vscode.window.showSaveDialog({ defaultUri, filters: { Markdown: ["md"] }, saveLabel: "Save Plan" });
  if (uri === undefined) return;
  // The kept text is masked, so the file serves while there is one.
  const content = onDisk ? await vscode.workspace.fs.readFile(uriOf(entry)) : new TextEncoder().encode(text);
  await vscode.workspace.fs.writeFile(uri, content);
  await vscode.window.showTextDocument(uri);
}

async function forget({ id, title }: PlanListEntry, model: Model): Promise<void> {
  const detail = "Waypoint deletes its copy of the plan and its history. No other file is touched.";
  if (await vscode.window.showWarningMessage(asMessage(`Forget “${title}”?`), { modal: true, detail }, "Forget"))
    await model.write("choose", { kind: "forget", plan: id, at: Date.now() });
}

export async function offerPlanActions(entry: PlanListEntry, model: Model): Promise<void> {
  const { id, onDisk, session } = entry;
  const actions = [
    { label: onDisk ? "$(go-to-file) Open" : "$(lock) Open Read-Only", run: () => openPlan(entry, null) },
    { label: "$(checklist) Show in Panel", run: () => model.pin({ kind: "plan", id }).then(showPanel) },
    { label: "$(save) Save into the Repository…", run: () => save(entry) },
    ...(session
      ? [{ label: "$(terminal) Resume Its Session", run: () => model.navigator.resume(session.id, session) }]
      : []),
    { label: "$(trash) Forget…", run: () => forget(entry, model) },
  ];
  await (await vscode.window.showQuickPick(actions, { placeHolder: entry.title }))?.run();
}
