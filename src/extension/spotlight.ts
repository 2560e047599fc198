import * as vscode from "vscode";
import { type Focus, focusOf } from "../core/view/focus";
import type { Subject } from "../core/view/intent";
import type { Snapshot } from "../core/view/snapshot";
import type { Tracker } from "../tracker/tracker";
import type { Terminals } from "./terminals";

const PIN = "pinned";

/** The snapshot with the plan and session that this window shows. The surfaces draw from it. */
export class Spotlight implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private context = "";
  focus: Focus = { plan: null, session: null, pinned: false };

  constructor(
    private readonly tracker: Tracker,
    private readonly terminals: Terminals,
    private readonly state: vscode.Memento,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      tracker.subscribe(() => this.update()),
      terminals.onDidChange(() => this.update()),
    );
  }

  get snapshot(): Snapshot {
    return this.tracker.snapshot;
  }

  async pin(subject: Subject | null): Promise<void> {
    await this.state.update(PIN, subject);
    this.update();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    this.focus = focusOf(this.snapshot, {
      pinned: this.state.get(PIN, null),
      inTerminal: this.terminals.activeSession,
    });
    this.changed.fire();
    const context = { "waypoint.hasPlan": this.focus.plan !== null, "waypoint.pinned": this.focus.pinned };
    if (JSON.stringify(context) === this.context) return;
    this.context = JSON.stringify(context);
    for (const [key, value] of Object.entries(context)) void vscode.commands.executeCommand("setContext", key, value);
  }
}
