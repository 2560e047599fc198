import * as vscode from "vscode";
import type { SessionSummary } from "../../core/progress/summary";
import type { SessionMark } from "../../core/view/sessions/marks";
import { ignore } from "../../system/errors";
import { watch } from "../model/effects";
import type { Model } from "../model/model";

/** A mark that could not be saved is tried again after this long. */
const RETRY_MS = 30_000;

const readMark = ({ id, turnEndedAt, promptedAt }: SessionSummary): SessionMark => ({
  kind: "read",
  session: id,
  turnEndedAt: turnEndedAt ?? promptedAt ?? 0,
  at: Date.now(),
});

/** Marks a session as read when it is on show in a visible panel, or the user turns to its terminal after its turn. */
export class ReadTracker implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly activatedAt = Date.now();
  /** The sessions that the user marked as unread while the panel showed them, and has not come back to since. */
  private readonly keptUnread = new Map<string, SessionSummary["promptedAt"]>();
  /** When each session was marked as unread. An earlier act in its terminal does not read it. */
  private readonly markedUnreadAt = new Map<string, number>();
  private readonly saving = new Set<string>();
  private installedIn: Model["reader"] | undefined;

  constructor(private readonly model: Model) {
    const { terminals, attention } = model;
    this.subscriptions = vscode.Disposable.from(
      watch(
        () => [model.focus, attention.readInTerminal(this.activatedAt), attention.isPanelInSight],
        () => this.look(),
      ),
      watch(
        () => terminals.activation,
        ({ session }) => this.returnTo(session),
      ),
    );
  }

  markRead(sessions: readonly SessionSummary[]): Promise<void> {
    return this.model.write("mark", sessions.map(readMark));
  }

  markUnread({ id, promptedAt }: SessionSummary): Promise<void> {
    this.keptUnread.set(id, promptedAt);
    this.markedUnreadAt.set(id, Date.now());
    return this.model.write("mark", [{ kind: "unread", session: id, at: Date.now() }]);
  }

  returnTo(session: string | null): void {
    if (session !== null) this.keptUnread.delete(session);
    this.look();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private look(): void {
    const { model } = this;
    const { attention } = model;
    this.noteInstall();
    const inPanel = model.focus.session?.id;
    for (const id of this.keptUnread.keys()) if (id !== inPanel) this.keptUnread.delete(id);
    const isRead = ({ id, promptedAt }: SessionSummary): boolean =>
      (attention.isPanelInSight && id === inPanel && this.keptUnread.get(id) !== promptedAt) ||
      id === attention.readInTerminal(this.markedUnreadAt.get(id) ?? this.activatedAt);
    for (const session of model.snapshot.sessions) {
      const { id, unread } = session;
      if (!unread || this.saving.has(id) || !isRead(session)) continue;
      this.saving.add(id);
      this.markRead([session]).then(
        () => {
          this.saving.delete(id);
        },
        () => setTimeout(() => this.saving.delete(id), RETRY_MS),
      );
    }
  }

  /** The store keeps the first such mark. There is nowhere to keep it until Claude Code has run. */
  private noteInstall(): void {
    const { reader, snapshot } = this.model;
    if (this.installedIn === reader || !snapshot.search?.configDirs[0]?.exists) return;
    this.installedIn = reader;
    this.model.write("mark", [{ kind: "installed", at: this.activatedAt }]).catch(ignore);
  }
}
