import { homedir } from "node:os";
import { batch, signal } from "@preact/signals-core";
import * as vscode from "vscode";
import type { PageMessage } from "../../core/view/intent";
import { withAnswering } from "../../core/view/panel/answering";
import { type PanelOptions, panelView } from "../../core/view/panel/panelView";
import { revisionOf } from "../../core/view/panel/spans";
import type { PanelView } from "../../core/view/viewModel";
import { attempt, PANEL_ID, registerCommands, showPanel } from "../commands";
import { watch } from "../model/effects";
import type { Model } from "../model/model";
import { loadPage } from "../page";
import { onSettingsChange, setting } from "../settings";
import type { Act } from "./intents";
import { ReceiptReader } from "./receiptReader";

/** No snapshot comes while a session sleeps, so the time until it wakes is drawn again this often. */
const COUNTDOWN_MS = 20_000;

/** Hosts the React page. Hiding the view destroys the page, so each message holds the whole view. */
export class Panel implements vscode.WebviewViewProvider, vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly receipts: ReceiptReader;
  /** The page that is in sight. A new box draws it again. */
  private readonly page = signal<{ webview: vscode.Webview } | null>(null);
  private view: vscode.WebviewView | undefined;

  constructor(
    private readonly model: Model,
    private readonly assets: vscode.Uri,
    private readonly act: Act,
  ) {
    this.receipts = new ReceiptReader(
      (query) => model.reader.receipt(query),
      () => this.redraw(),
    );
    const files = vscode.workspace.createFileSystemWatcher("**");
    const countdown = setInterval(() => model.focus.session?.now?.wakeUp && this.redraw(), COUNTDOWN_MS);
    this.subscriptions = vscode.Disposable.from(
      { dispose: () => clearInterval(countdown) },
      files,
      ...[files.onDidCreate, files.onDidChange, files.onDidDelete].map((on) =>
        on(({ fsPath }) => this.receipts.noteChange(fsPath)),
      ),
      vscode.window.registerWebviewViewProvider(PANEL_ID, this),
      registerCommands({ show: showPanel }),
      onSettingsChange(["waypoint.layout"], () => this.redraw()),
      watch(
        () => this.page.value && this.viewToShow(),
        (view) => (view ? this.page.value?.webview.postMessage(view) : this.receipts.pause()),
      ),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const { webview } = view;
    this.view = view;
    webview.onDidReceiveMessage((message: PageMessage) =>
      message.kind === "ready" ? this.redraw() : attempt(() => this.act(message)),
    );
    view.onDidChangeVisibility(() => this.redraw());
    view.onDidDispose(() => {
      if (this.view !== view) return;
      this.view = undefined;
      this.redraw();
    });
    this.model.attention.setPanelVisible(view.visible);
    loadPage(webview, this.assets, "panel");
  }

  dispose(): void {
    this.receipts.pause();
    this.subscriptions.dispose();
  }

  private redraw(): void {
    const { view } = this;
    batch(() => {
      this.model.attention.setPanelVisible(view?.visible ?? false);
      this.page.value = view?.visible ? { webview: view.webview } : null;
    });
  }

  private viewToShow(): PanelView {
    const { snapshot, focus, queries, attention, forms } = this.model;
    if (queries === null) this.receipts.pause();
    const options: PanelOptions = {
      layout: setting("waypoint.layout"),
      home: homedir(),
      time: Date.now(),
      awaySummary: attention.awaySummary,
      review: snapshot,
      receipts: queries && this.receipts.receiptsFor(queries, revisionOf(snapshot, focus)),
    };
    return withAnswering(panelView(snapshot, focus, options), snapshot, forms.state);
  }
}
