import * as vscode from "vscode";
import { asMessage } from "../../core/base/escape";
import { messageOf } from "../../core/base/text";
import type { SessionSummary } from "../../core/progress/summary";
import type { Snapshot } from "../../core/queue/snapshot";
import { needsYou } from "../../core/queue/waits";
import { type GroupName, type Selected, sessionGroups } from "../../core/view/sessions/groups";
import { hoverOf, receiptLine } from "../../core/view/sessions/hover";
import { treeOf, type Unfolding } from "../../core/view/sessions/tree";
import { watch } from "../model/effects";
import type { Model } from "../model/model";
import { groupNode, type TreeNode } from "./treeItems";

const VIEW_ID = "waypoint.sessions";
/** Gathers a burst of snapshots, and lets a turn that ends in sight be marked as read before it is drawn. */
const SETTLE_MS = 100;
const AGES_MS = 20_000;

interface ListNotices {
  /** Takes the place of the welcome text. */
  message?: string;
  /** Stands beside the title, where it moves no row. */
  description?: string;
  /** Chooses the welcome text in package.json. */
  emptyBecause: string;
}

/** What the list says beside its rows. */
function listNotices(snapshot: Snapshot, isEmpty: boolean): ListNotices {
  const mistake = snapshot.problems.find(({ code }) => code === "wrong-config-dir");
  if (mistake && isEmpty) return { message: asMessage(mistake.message), emptyBecause: "mistake" };
  const reading = snapshot.search?.reading ?? null;
  if (reading !== null) return { description: `Reading… ${reading}%`, emptyBecause: "" };
  if (snapshot.search === null) return { emptyBecause: "" };
  return { emptyBecause: snapshot.sessions.length > 0 ? "hidden" : "none" };
}

/** The tree of sessions. It is redrawn only when a row changes, since that closes a hover. */
export class SessionsView implements vscode.TreeDataProvider<string>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<string>;
  private readonly subscriptions: vscode.Disposable;
  private readonly unfolded: Unfolding["times"] = {};
  /** VS Code keeps a hover until the next redraw. By session, the revision that its hover tells of. */
  private readonly hovered = new Map<string, string>();
  private roots: TreeNode[] = [];
  private nodes = new Map<string, TreeNode>();
  private drawn = "";
  private emptyBecause = "";
  private selected: (Selected & Pick<SessionSummary, "promptedAt">) | null = null;
  private pending: NodeJS.Timeout | undefined;

  constructor(private readonly model: Model) {
    this.view = vscode.window.createTreeView(VIEW_ID, { treeDataProvider: this });
    const clock = setInterval(() => this.draw(this.hasOutdatedHover()), AGES_MS);
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.view,
      { dispose: () => clearInterval(clock) },
      watch(
        () => model.focus,
        () => this.drawSoon(),
      ),
      watch(
        () => model.terminals.activation,
        () => this.leave(),
      ),
      this.view.onDidChangeVisibility(({ visible }) => (visible ? this.draw() : this.leave())),
    );
  }

  nodeOf(id: string): TreeNode | undefined {
    return this.nodes.get(id);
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

  showMore(group: GroupName): void {
    this.unfolded[group] = (this.unfolded[group] ?? 0) + 1;
    this.draw();
  }

  getChildren(id?: string): string[] {
    return (id === undefined ? this.roots : (this.nodes.get(id)?.children ?? [])).map(({ item }) => item.id);
  }

  getTreeItem(id: string): vscode.TreeItem {
    return { ...this.nodes.get(id)?.item };
  }

  async resolveTreeItem(item: vscode.TreeItem, id: string): Promise<vscode.TreeItem> {
    const entry = this.nodes.get(id)?.entry;
    if (entry === undefined) return item;
    const receipt = entry.kind === "session" ? await this.receiptLineOf(entry.session) : null;
    return { ...item, tooltip: new vscode.MarkdownString(hoverOf(entry, this.model.snapshot, receipt, Date.now())) };
  }

  dispose(): void {
    clearTimeout(this.pending);
    this.subscriptions.dispose();
  }

  private receiptLineOf({ id, revision }: SessionSummary): Promise<string> {
    this.hovered.set(id, revision);
    return this.model.reader
      .receipt({ subject: { kind: "session", id }, span: { kind: "all" } })
      .then(receiptLine, (error) => `The receipt could not be read: ${messageOf(error)}`);
  }

  private hasOutdatedHover(): boolean {
    return this.model.snapshot.sessions.some(({ id, revision }) => (this.hovered.get(id) ?? revision) !== revision);
  }

  private drawSoon(): void {
    this.pending ??= setTimeout(() => {
      this.pending = undefined;
      this.draw();
    }, SETTLE_MS);
  }

  private draw(evenIfSame = false): void {
    const { snapshot, focus } = this.model;
    this.drawBadge(needsYou(snapshot.waits));
    if (!this.view.visible) return;
    // The user has left the row once the panel shows another session, or they have prompted this one.
    if (focus.session?.id !== this.selected?.session || focus.session?.promptedAt !== this.selected?.promptedAt)
      this.selected = null;
    const unfolding = { times: this.unfolded, selected: this.selected?.session ?? null };
    this.roots = treeOf(sessionGroups(snapshot, this.selected), unfolding, Date.now()).map(groupNode);
    const all = this.roots.flatMap((root) => [root, ...root.children]);
    this.nodes = new Map(all.map((node) => [node.item.id, node]));
    const { message, description, emptyBecause } = listNotices(snapshot, all.length === 0);
    if (message !== this.view.message) this.view.message = message;
    if (description !== this.view.description) this.view.description = description;
    this.chooseWelcome(emptyBecause);
    const drawn = JSON.stringify(all.map(({ item }) => item));
    if (drawn === this.drawn && !evenIfSame) return;
    this.drawn = drawn;
    this.hovered.clear();
    this.changed.fire(undefined);
  }

  private drawBadge(count: number): void {
    if (count === (this.view.badge?.value ?? 0)) return;
    this.view.badge = count === 0 ? undefined : { value: count, tooltip: `${count} waiting on you` };
  }

  private chooseWelcome(emptyBecause: string): void {
    if (emptyBecause === this.emptyBecause) return;
    this.emptyBecause = emptyBecause;
    void vscode.commands.executeCommand("setContext", "waypoint.sessionsEmptyBecause", emptyBecause);
  }
}
