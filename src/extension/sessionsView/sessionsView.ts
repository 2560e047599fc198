import * as vscode from "vscode";
import { messageOf } from "../../core/base/text";
import type { SessionSummary } from "../../core/progress/summary";
import { type ListMessage, type ListPage, welcomeOf } from "../../core/view/listPage";
import { entriesIn, type GroupName, type Selected } from "../../core/view/sessions/groups";
import { receiptLine } from "../../core/view/sessions/hover";
import type { ListGroup, ListRow } from "../../core/view/sessions/listModel";
import { listView, type Unfoldings } from "../../core/view/sessions/listView";
import { watch } from "../model/effects";
import type { Model } from "../model/model";
import { Page } from "../page";

const VIEW_ID = "waypoint.sessions";
const OVERVIEW_ID = "waypoint.overview";
/** A webview has no badge until it is opened, so a tree view that never shows carries the count. */
const BADGE_ID = "waypoint.badge";
/** Gathers a burst of snapshots, and lets a turn that ends in sight be marked as read before it is drawn. */
const SETTLE_MS = 100;
const AGES_MS = 20_000;
const NOTHING_FOLDED: Unfoldings = { unread: Number.POSITIVE_INFINITY, idle: Number.POSITIVE_INFINITY };

type Place = "list" | "overview";

/** The list of sessions, in the side bar and in the overview's tab. */
export class SessionsView implements vscode.Disposable {
  private readonly badge = vscode.window.createTreeView<vscode.TreeItem>(BADGE_ID, {
    treeDataProvider: { getChildren: () => [], getTreeItem: (item) => item },
  });
  private readonly subscriptions: vscode.Disposable;
  private readonly pages = new Map<Place, Page<ListPage, ListMessage>>();
  private readonly finding = new Set<Place>();
  private readonly unfoldings: Unfoldings = {};
  private view: vscode.WebviewView | undefined;
  private tab: vscode.WebviewPanel | undefined;
  private selected: (Selected & Pick<SessionSummary, "promptedAt">) | null = null;
  private receipt: ListPage["receipt"] = null;
  private pending: NodeJS.Timeout | undefined;

  constructor(
    private readonly model: Model,
    private readonly assets: vscode.Uri,
  ) {
    const clock = setInterval(() => this.draw(), AGES_MS);
    this.subscriptions = vscode.Disposable.from(
      this.badge,
      { dispose: () => clearInterval(clock) },
      vscode.window.registerWebviewViewProvider(VIEW_ID, { resolveWebviewView: (view) => this.fillView(view) }),
      vscode.window.registerWebviewPanelSerializer(OVERVIEW_ID, {
        deserializeWebviewPanel: async (tab) => this.fillTab(tab),
      }),
      watch(
        () => [model.snapshot, model.focus],
        () => this.drawSoon(),
      ),
      watch(
        () => model.terminals.activation,
        () => this.leave(),
      ),
    );
  }

  rowOf(id: string): { row: ListRow; group: GroupName } | undefined {
    for (const { name, rows } of this.list(this.finding.size > 0)) {
      const row = rows.find((one) => one.id === id);
      if (row) return { row, group: name };
    }
    return undefined;
  }

  /** Keeps a session's row in its group until the user leaves it. */
  keepInGroup({ id, promptedAt }: SessionSummary, group: GroupName): void {
    this.selected = { session: id, group, promptedAt };
    this.drawSoon();
  }

  /** Lets the selected row go to its group. With a session, only if it is that one's. */
  leave(session = this.selected?.session): void {
    if (session === this.selected?.session) this.selected = null;
    this.drawSoon();
  }

  openOverview(): void {
    if (this.tab) this.tab.reveal();
    else this.fillTab(vscode.window.createWebviewPanel(OVERVIEW_ID, "Waypoint Overview", vscode.ViewColumn.Active));
  }

  async find(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
    this.finding.add("list");
    this.draw();
  }

  dispose(): void {
    clearTimeout(this.pending);
    this.subscriptions.dispose();
  }

  private fillView(view: vscode.WebviewView): void {
    this.view = view;
    view.onDidChangeVisibility(() => (view.visible ? this.draw() : this.leave()));
    this.host("list", view, () => {
      this.view = undefined;
    });
  }

  private fillTab(tab: vscode.WebviewPanel): void {
    this.tab = tab;
    this.host("overview", tab, () => {
      this.tab = undefined;
    });
  }

  private host(place: Place, holder: vscode.WebviewView | vscode.WebviewPanel, forget: () => void): void {
    const page = new Page<ListPage, ListMessage>(holder, {
      name: place,
      assets: this.assets,
      view: () => this.pageOf(place),
      receive: (message) => this.receive(message, place),
    });
    this.pages.set(place, page);
    holder.onDidDispose(() => {
      // A view that was moved may be resolved again before the old one goes.
      if (this.pages.get(place) !== page) return;
      this.pages.delete(place);
      this.finding.delete(place);
      forget();
    });
    this.drawSoon();
  }

  private async receive(message: ListMessage, place: Place): Promise<void> {
    switch (message.kind) {
      case "select":
        return vscode.commands.executeCommand("waypoint.sessions.select", { row: message.row });
      case "run":
        return vscode.commands.executeCommand(message.command, ...(message.row ? [{ row: message.row }] : []));
      case "hover":
        await this.readReceipt(message.row);
        break;
      case "more":
        this.unfoldings[message.group] = (this.unfoldings[message.group] ?? 0) + 1;
        break;
      case "find":
        if (message.isFinding) this.finding.add(place);
        else this.finding.delete(place);
    }
    this.draw();
  }

  private async readReceipt(row: string): Promise<void> {
    const id = this.rowOf(row)?.row.session;
    if (!id) return;
    const line = await this.model.reader
      .receipt({ subject: { kind: "session", id }, span: { kind: "all" } })
      .then(receiptLine, (error) => `The receipt could not be read: ${messageOf(error)}`);
    this.receipt = { row, line };
  }

  private list(isFinding: boolean): ListGroup[] {
    return listView(this.model.snapshot, this.selected, Date.now(), isFinding ? NOTHING_FOLDED : this.unfoldings);
  }

  private pageOf(place: Place): ListPage {
    const { snapshot, focus } = this.model;
    const isFinding = this.finding.has(place);
    const groups = this.list(isFinding);
    const shown = focus.wait ? `wait ${focus.wait}` : focus.session && `session ${focus.session.id}`;
    return { groups, shown, welcome: welcomeOf(snapshot), receipt: this.receipt, isFinding };
  }

  private drawSoon(): void {
    this.pending ??= setTimeout(() => {
      this.pending = undefined;
      this.draw();
    }, SETTLE_MS);
  }

  private draw(): void {
    const { snapshot, focus } = this.model;
    // The user has left the row once the panel shows another session, or they have prompted this one.
    if (focus.session?.id !== this.selected?.session || focus.session?.promptedAt !== this.selected?.promptedAt)
      this.selected = null;
    this.drawBadge(entriesIn("needsYou", snapshot).length);
    // The progress stands beside the title, where it moves no row.
    const reading = snapshot.search?.reading ?? null;
    if (this.view) this.view.description = reading === null ? undefined : `Reading… ${reading}%`;
    for (const page of this.pages.values()) page.draw();
  }

  private drawBadge(count: number): void {
    if (count === (this.badge.badge?.value ?? 0)) return;
    this.badge.badge = count === 0 ? undefined : { value: count, tooltip: `${count} waiting on you` };
  }
}
