import * as vscode from "vscode";
import { plansFolder } from "../../agents/claude/configDir";
import { isSamePath, isWithin } from "../../core/base/paths";
import { parsePlan } from "../../core/plan/parse";
import type { Plan } from "../../core/plan/plan";
import type { TrackedPlan } from "../../core/progress/tracked";
import { knownPull, type PullMention } from "../../core/pulls/reference";
import type { PullState } from "../../core/pulls/state";
import { stateOf } from "../../core/queue/snapshot";
import { type EditorSteps, editorSteps } from "../../core/view/editorSteps";
import { readPlanFile } from "../../system/planFile";
import { contextKey, watch } from "../model/effects";
import type { Model } from "../model/model";
import { isRepositoryPlan } from "../plans/repositoryPlans";
import { onSettingsChange, type SettingName, setting } from "../settings";

const TYPING_PAUSE = 150;

/** Any language, since a tracked plan need not be named `.md`. Providers ask `OpenPlans` about each document. */
export const ANY_DOCUMENT: vscode.DocumentSelector = "*";

/** The open documents as plans: one parse for each version, shared by every editor surface. */
export class OpenPlans implements vscode.Disposable {
  private readonly parses = new WeakMap<vscode.TextDocument, { version: number; plan: Plan }>();
  private readonly adopted = new WeakSet<vscode.TextDocument>();
  private readonly documents = new Set<vscode.TextDocument>();
  private readonly pauses = new Map<vscode.TextDocument, NodeJS.Timeout>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;

  /** A document became a plan or stopped being one, or a plan's text or settings changed. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly model: Model) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      watch(
        () => model.snapshot,
        () => this.review(),
      ),
      contextKey(
        "waypoint.planInEditor",
        () => this.isInEditor(),
        vscode.window.onDidChangeActiveTextEditor,
        this.onDidChange,
      ),
      vscode.workspace.onDidOpenTextDocument(() => this.review()),
      vscode.workspace.onDidCloseTextDocument(() => this.review()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.review()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.announceAfterPause(document)),
      vscode.workspace.onDidSaveTextDocument((document) => this.followFirstSave(document)),
      onSettingsChange(["waypoint.editor", "waypoint.plans"], () => {
        this.review();
        for (const document of this.documents) this.changed.fire(document);
      }),
    );
  }

  get all(): vscode.TextDocument[] {
    return [...this.documents];
  }

  isPlan(document: vscode.TextDocument): boolean {
    return this.documents.has(document);
  }

  /** The document counts as a plan until it is closed, wherever it is kept. */
  adopt(document: vscode.TextDocument): void {
    this.adopted.add(document);
    this.review();
  }

  planOf(document: vscode.TextDocument): Plan {
    const last = this.parses.get(document);
    if (last?.version === document.version) return last.plan;
    const plan = parsePlan(document.getText());
    this.parses.set(document, { version: document.version, plan });
    return plan;
  }

  /** What a surface draws from. Undefined if the document is no plan, or the surface's setting is off. */
  planFor(surface: SettingName, document: vscode.TextDocument): Plan | undefined {
    return this.isPlan(document) && setting(surface) ? this.planOf(document) : undefined;
  }

  /** The file of the plan in the panel. */
  shownPlanPath(): string | null {
    const { plan } = this.model.focus;
    return plan?.onDisk ? plan.path : null;
  }

  /** A document's steps, with the statuses that the panel gives them. */
  stepsOf({ uri }: vscode.TextDocument, plan: Plan | undefined): EditorSteps {
    return editorSteps(plan?.steps ?? [], plan && this.trackedAt(uri.fsPath));
  }

  pullState(path: string, mention: PullMention): PullState | undefined {
    const pull = knownPull(mention, this.trackedAt(path)?.pulls.map((entry) => entry.pull) ?? []);
    return pull && stateOf(this.model.snapshot, pull);
  }

  dispose(): void {
    for (const pause of this.pauses.values()) clearTimeout(pause);
    this.subscriptions.dispose();
  }

  private isInEditor(): boolean {
    const active = vscode.window.activeTextEditor;
    return active !== undefined && this.isPlan(active.document);
  }

  private trackedAt(path: string): TrackedPlan | undefined {
    return this.model.snapshot.plans.find((plan) => plan.onDisk && isSamePath(plan.path, path));
  }

  private isKnownPlan(path: string): boolean {
    const { search } = this.model.snapshot;
    const isClaudeCodes = search?.configDirs.some((configDir) => isWithin(path, plansFolder(configDir.path)));
    return isClaudeCodes || this.trackedAt(path) !== undefined;
  }

  private qualifies(document: vscode.TextDocument): boolean {
    const { scheme, fsPath } = document.uri;
    return (
      this.adopted.has(document) || (scheme === "file" && (this.isKnownPlan(fsPath) || isRepositoryPlan(document)))
    );
  }

  private review(): void {
    const open = new Set(vscode.workspace.textDocuments);
    for (const document of new Set([...open, ...this.documents])) {
      const isPlan = open.has(document) && this.qualifies(document);
      if (isPlan === this.isPlan(document)) continue;
      if (isPlan) this.documents.add(document);
      else this.documents.delete(document);
      this.changed.fire(document);
    }
  }

  /** Saving an untitled plan opens another document in its place, and only the text links the two. */
  private followFirstSave(saved: vscode.TextDocument): void {
    if (this.all.some((draft) => draft.isUntitled && draft.getText().trim() === saved.getText().trim()))
      this.adopt(saved);
  }

  private announceAfterPause(document: vscode.TextDocument): void {
    if (!this.isPlan(document)) return;
    clearTimeout(this.pauses.get(document));
    const announce = (): void => {
      this.pauses.delete(document);
      if (this.isPlan(document)) this.changed.fire(document);
    };
    this.pauses.set(document, setTimeout(announce, TYPING_PAUSE));
  }
}

/** What a command works on: the active plan or Markdown document, else the panel's plan, which it opens. */
export async function activePlanEditor(plans: OpenPlans): Promise<vscode.TextEditor> {
  const active = vscode.window.activeTextEditor;
  if (active && (active.document.languageId === "markdown" || plans.isPlan(active.document))) return active;

  const path = plans.shownPlanPath();
  if (path === null) throw new Error("No plan is open. Open its Markdown file, then run the command again.");
  const file = readPlanFile(path);
  if (file.kind === "missing") throw new Error("The plan in the panel cannot be opened: its file no longer exists.");
  if (file.kind === "unreadable") throw new Error(`The plan in the panel cannot be opened: ${file.cause}.`);
  return vscode.window.showTextDocument(vscode.Uri.file(path));
}

/** Like `activePlanEditor`, for a command that needs steps. */
export async function activeStepsEditor(plans: OpenPlans): Promise<vscode.TextEditor> {
  const editor = await activePlanEditor(plans);
  const { refusal, steps } = plans.planOf(editor.document);
  if (refusal !== null) throw new Error(`The plan was not read because ${refusal}.`);
  if (steps.length === 0) throw new Error('This document has no steps. Add a heading such as "### [ ] WP1: Title".');
  return editor;
}
