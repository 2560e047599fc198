import * as vscode from "vscode";
import type { SessionSummary } from "../../core/progress/summary";
import type { SessionMark } from "../../core/view/sessions/marks";
import { ignore } from "../../system/errors";
import type { ScanService } from "../../tracker/scan/scanService";
import type { Tracker } from "../../tracker/tracker";
import type { AwayTracker } from "../panel/awayTracker";
import type { Selection } from "../panel/selection";
import type { AttentionTracker } from "../sessions/attentionTracker";
import type { Terminals } from "../sessions/terminals";

/** A mark that could not be saved is tried again after this long. */
const RETRY_MS = 30_000;

interface Parts {
  tracker: Tracker;
  selection: Selection;
  terminals: Terminals;
  attention: AttentionTracker;
  awayTracker: AwayTracker;
}

const readMark = ({ id, turnEndedAt, promptedAt }: SessionSummary): SessionMark => ({
  kind: "read",
  session: id,
  turnEndedAt: turnEndedAt ?? promptedAt ?? 0,
  at: Date.now(),
});

/** Marks a session as read when the user looks at it, in the panel or in its terminal. */
export class ReadTracker implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly activatedAt = Date.now();
  /** Those that the user marked as unread while they were on show. They stay so until the user comes back to them. */
  private readonly keptUnread = new Map<string, SessionSummary["promptedAt"]>();
  private readonly saving = new Set<string>();
  private installedIn: ScanService | undefined;

  constructor(private readonly parts: Parts) {
    const look = (): void => this.look();
    this.subscriptions = vscode.Disposable.from(
      parts.selection.onDidChange(look),
      parts.awayTracker.onDidChangeVisibility(look),
      parts.terminals.onDidActivate(() => this.returnTo(parts.terminals.activeSession)),
      vscode.window.onDidChangeWindowState(look),
    );
  }

  markRead(sessions: readonly SessionSummary[]): Promise<void> {
    return this.parts.tracker.scanService.write("mark", sessions.map(readMark));
  }

  markUnread({ id, promptedAt }: SessionSummary): Promise<void> {
    this.keptUnread.set(id, promptedAt);
    return this.parts.tracker.scanService.write("mark", [{ kind: "unread", session: id, at: Date.now() }]);
  }

  returnTo(session: string | null): void {
    if (session !== null) this.keptUnread.delete(session);
    this.look();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private look(): void {
    const { tracker, selection, terminals, attention, awayTracker } = this.parts;
    this.noteInstall();
    const inPanel = selection.focus.session?.id;
    for (const id of this.keptUnread.keys())
      if (id !== inPanel && id !== terminals.activeSession) this.keptUnread.delete(id);
    const seen = [attention.seenSession, awayTracker.isInSight && inPanel];
    for (const session of tracker.snapshot.sessions) {
      const { id, unread, promptedAt } = session;
      if (!unread || !seen.includes(id) || this.saving.has(id) || this.keptUnread.get(id) === promptedAt) continue;
      this.saving.add(id);
      this.markRead([session]).then(
        () => {
          this.saving.delete(id);
        },
        () => setTimeout(() => this.saving.delete(id), RETRY_MS),
      );
    }
  }

  /** Only the first of these marks is kept. There is nowhere to keep it until Claude Code has run. */
  private noteInstall(): void {
    const { scanService, snapshot } = this.parts.tracker;
    if (this.installedIn === scanService || !snapshot.search?.configDirs[0]?.exists) return;
    this.installedIn = scanService;
    scanService.write("mark", [{ kind: "installed", at: this.activatedAt }]).catch(ignore);
  }
}
