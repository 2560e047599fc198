import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { DAY } from "../../core/base/time";
import type { Delivery } from "../../core/queue/answers/held";
import type { ReviewComment } from "../../core/receipt/review/comment";
import type { Reviewable, Reviewed } from "../../core/receipt/review/reviewed";
import { openStore } from "../../store/store";
import { fail, ignore } from "../../system/errors";
import { Watcher } from "../../system/watcher";
import { configDir, onScopeChange } from "../settings";

const TICKS_KEPT_MS = 180 * DAY;
const ON_THEIR_WAY = "These comments are on their way already.";

/** The user's ticks and unsent comments, which all windows share through the store. */
export class Reviews implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly watcher = new Watcher(() => this.read());
  private readonly subscriptions: vscode.Disposable;
  private readonly sending = new Set<string>();
  private store = openStore(configDir());
  reviewed: Reviewed = new Map();
  comments: readonly ReviewComment[] = [];

  constructor() {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      onScopeChange(() => {
        this.store = openStore(configDir());
        this.start();
      }),
      // A file event is only a hint, and the user comes here from the window that made the change.
      vscode.window.onDidChangeWindowState(({ focused }) => focused && this.read()),
    );
    this.start();
  }

  setReviewed({ key, owner, changedAt }: Reviewable, isReviewed: boolean): void {
    if (isReviewed) this.store.reviewed.put(key, { key, owner, changedAt }, fail);
    else this.store.reviewed.remove(key, fail);
    this.read();
  }

  save(comment: ReviewComment): void {
    this.store.comments.put(comment.id, comment, fail);
    this.read();
  }

  remove(comments: readonly ReviewComment[]): void {
    for (const { id } of comments) this.store.comments.remove(id, fail);
    this.read();
  }

  /** Removes comments that have arrived. A comment that was edited since it was sent stays. */
  removeSent(sent: readonly ReviewComment[]): void {
    this.remove(this.comments.filter((kept) => sent.some(({ id, text }) => id === kept.id && text === kept.text)));
  }

  /** Keeps the comments until they have arrived, and does not send them again meanwhile. */
  async send(comments: readonly ReviewComment[], deliver: () => Promise<Delivery>): Promise<Delivery> {
    if (comments.some(({ id }) => this.sending.has(id))) return { arrived: false, reason: ON_THEIR_WAY };
    for (const { id } of comments) this.sending.add(id);
    try {
      const delivery = await deliver();
      if (delivery.arrived) this.removeSent(comments);
      return delivery;
    } finally {
      for (const { id } of comments) this.sending.delete(id);
    }
  }

  dispose(): void {
    this.watcher.watchOnly(new Set());
    this.subscriptions.dispose();
  }

  private start(): void {
    const { reviewed } = this.store;
    for (const { key, changedAt } of reviewed.read(ignore))
      if (Date.now() - changedAt > TICKS_KEPT_MS) reviewed.remove(key, ignore);
    this.read();
  }

  /** The scans report a damaged record. */
  private read(): void {
    // A watcher that was started on a missing folder can miss its files, so the parent tells when it is there.
    const folders = [this.store.reviewed.folder, this.store.comments.folder];
    const nearest = (folder: string): string[] => [folder, dirname(folder)].filter(existsSync).slice(0, 1);
    this.watcher.watchOnly(new Set(folders.flatMap(nearest)));
    const reviewed = new Map(this.store.reviewed.read(ignore).map(({ key, changedAt }) => [key, changedAt]));
    const comments = this.store.comments.read(ignore);
    if (isDeepStrictEqual([reviewed, comments], [this.reviewed, this.comments])) return;
    this.reviewed = reviewed;
    this.comments = comments;
    this.changed.fire();
  }
}
