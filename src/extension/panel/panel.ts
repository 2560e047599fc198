import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import * as vscode from "vscode";
import type { Intent, PageMessage } from "../../core/view/intent";
import { pageHtml } from "../../core/view/page";
import { withAnswering } from "../../core/view/panel/answering";
import { type PanelOptions, panelView } from "../../core/view/panel/panelView";
import { type PanelQueries, queriesFor, revisionOf } from "../../core/view/panel/spans";
import type { Tracker } from "../../tracker/tracker";
import { attempt, registerCommands } from "../commands";
import type { Reviews } from "../review/reviews";
import { onSettingsChange, setting } from "../settings";
import type { PanelAnswers } from "./answering";
import type { AwayTracker } from "./awayTracker";
import { ReceiptReader } from "./receiptReader";
import type { Selection } from "./selection";

export const PANEL_ID = "waypoint.panel";

export const showPanel = (): Thenable<unknown> => vscode.commands.executeCommand(`${PANEL_ID}.focus`);

/** Hosts the React page. Hiding the view destroys the page, so each message holds the whole view. */
export class Panel implements vscode.WebviewViewProvider, vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly receipts: ReceiptReader;
  private view: vscode.WebviewView | undefined;

  constructor(
    private readonly assets: vscode.Uri,
    tracker: Tracker,
    private readonly selection: Selection,
    private readonly awayTracker: AwayTracker,
    private readonly reviews: Reviews,
    private readonly answers: PanelAnswers,
    private readonly carryOut: (intent: Intent) => unknown,
  ) {
    this.receipts = new ReceiptReader(
      (query) => tracker.scanService.receipt(query),
      () => this.draw(),
    );
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider(PANEL_ID, this),
      registerCommands({ show: showPanel }),
      selection.onDidChange(() => this.draw()),
      awayTracker.onDidChange(() => this.draw()),
      answers.onDidChange(() => this.draw()),
      reviews.onDidChange(() => this.draw()),
      onSettingsChange(["waypoint.layout"], () => this.draw()),
    );
  }

  /** The receipts that it shows, or would if it were in sight. */
  get queries(): PanelQueries | null {
    const { focus, span } = this.selection;
    return queriesFor(focus, span, (session) => this.awayTracker.previousLookAt(session));
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const { webview } = view;
    const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(this.assets, name)).toString();
    this.view = view;
    webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    webview.onDidReceiveMessage((message: PageMessage) =>
      message.kind === "ready" ? this.draw() : attempt(() => this.carryOut(message)),
    );
    view.onDidChangeVisibility(() => {
      this.awayTracker.setVisible(view.visible);
      this.draw();
    });
    view.onDidDispose(() => {
      if (this.view !== view) return;
      this.view = undefined;
      this.receipts.pause();
      this.awayTracker.setVisible(false);
    });
    this.awayTracker.setVisible(view.visible);
    webview.html = pageHtml({
      script: address("webview.js"),
      styles: address("webview.css"),
      cspSource: webview.cspSource,
      nonce: randomUUID(),
    });
  }

  dispose(): void {
    this.receipts.pause();
    this.subscriptions.dispose();
  }

  private draw(): void {
    if (this.view === undefined) return;
    const { snapshot, focus } = this.selection;
    const queries = this.queries;
    if (!this.view.visible || queries === null) this.receipts.pause();
    if (!this.view.visible) return;
    const options: PanelOptions = {
      layout: setting("waypoint.layout"),
      home: homedir(),
      awaySummary: this.awayTracker.awaySummary,
      review: this.reviews,
      receipts: queries && this.receipts.receiptsFor(queries, revisionOf(snapshot, focus)),
    };
    void this.view.webview.postMessage(
      withAnswering(panelView(snapshot, focus, options), snapshot, this.answers.state),
    );
  }
}
