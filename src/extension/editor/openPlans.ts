import * as vscode from "vscode";
import { parsePlan } from "../../core/plan/parse";
import type { Plan } from "../../core/plan/plan";
import { isRepositoryPlan } from "../plans/repositoryPlans";
import { onSettingsChange, type SettingName, setting } from "../settings";
import type { KnownPlans } from "./knownPlans";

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

  constructor(private readonly known: KnownPlans) {
    this.review();
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      known.onDidChange(() => this.review()),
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

  dispose(): void {
    for (const pause of this.pauses.values()) clearTimeout(pause);
    this.subscriptions.dispose();
  }

  private qualifies(document: vscode.TextDocument): boolean {
    const { scheme, fsPath } = document.uri;
    return (
      this.adopted.has(document) || (scheme === "file" && (this.known.isPlan(fsPath) || isRepositoryPlan(document)))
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
