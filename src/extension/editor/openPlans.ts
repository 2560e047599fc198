import * as vscode from "vscode";
import { parsePlan } from "../../core/plan/parse";
import type { Plan } from "../../core/plan/plan";

const TYPING_PAUSE = 150;

/** The open documents as plans: one parse for each version, shared by every editor surface. */
export class OpenPlans implements vscode.Disposable {
  private readonly parses = new WeakMap<vscode.TextDocument, { version: number; plan: Plan }>();
  private readonly linted = new Set<vscode.TextDocument>();
  private readonly pauses = new Map<vscode.TextDocument, NodeJS.Timeout>();
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.announceAfterPause(document)),
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (this.linted.delete(document)) this.changed.fire(document);
    }),
  );

  /** A plan was edited, was linted, or was closed after being linted. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly isKnown: (path: string) => boolean) {}

  isPlan(document: vscode.TextDocument): boolean {
    return this.isLinted(document) || (document.uri.scheme === "file" && this.isKnown(document.uri.fsPath));
  }

  isLinted(document: vscode.TextDocument): boolean {
    return this.linted.has(document);
  }

  /** The document counts as a plan, and keeps its findings, until it is closed. */
  lint(document: vscode.TextDocument): void {
    this.linted.add(document);
    this.changed.fire(document);
  }

  planOf(document: vscode.TextDocument): Plan {
    const last = this.parses.get(document);
    if (last?.version === document.version) return last.plan;
    const plan = parsePlan(document.getText());
    this.parses.set(document, { version: document.version, plan });
    return plan;
  }

  dispose(): void {
    for (const pause of this.pauses.values()) clearTimeout(pause);
    this.subscriptions.dispose();
  }

  private announceAfterPause(document: vscode.TextDocument): void {
    if (!this.isPlan(document)) return;
    clearTimeout(this.pauses.get(document));
    const announce = (): void => {
      this.pauses.delete(document);
      this.changed.fire(document);
    };
    this.pauses.set(document, setTimeout(announce, TYPING_PAUSE));
  }
}
