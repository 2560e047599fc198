import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { type PageName, pageHtml } from "../core/view/page";
import { attempt } from "./commands";

/** Starts one of the bundle's pages in a webview. */
export function loadPage(webview: vscode.Webview, assets: vscode.Uri, page: PageName): void {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = pageHtml({
    page,
    script: address("webview.js"),
    styles: address("webview.css"),
    cspSource: webview.cspSource,
    nonce: randomUUID(),
  });
}

interface PageOptions<View, Message> {
  name: PageName;
  assets: vscode.Uri;
  view(): View;
  receive(message: Message): unknown;
}

/** A page in a view or an editor tab. Hiding either destroys the page, so each message holds the whole view. */
export class Page<View, Message extends { kind: string }> {
  private sent = "";

  constructor(
    private readonly holder: vscode.WebviewView | vscode.WebviewPanel,
    private readonly options: PageOptions<View, Message>,
  ) {
    holder.webview.onDidReceiveMessage((message: Message) => {
      if (message.kind !== "ready") return attempt(() => options.receive(message));
      this.sent = "";
      return this.draw();
    });
    loadPage(holder.webview, options.assets, options.name);
  }

  /** Sends the view, if the page is in sight and the view has changed. */
  draw(): void {
    if (!this.holder.visible) return;
    const view = this.options.view();
    const text = JSON.stringify(view);
    if (text === this.sent) return;
    this.sent = text;
    void this.holder.webview.postMessage(view);
  }
}
