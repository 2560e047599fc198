import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { type Looks, lookAt, NO_LOOKS, previousLookAt } from "../../core/session/looks";
import { type AwayState, awaySummaryOf, recordLook } from "../../core/view/panel/away";
import type { SummaryCard } from "../../core/view/viewModel";
import { registerCommands } from "../commands";
import { setting } from "../settings";
import type { Selection } from "./selection";

const LAST_LOOK = "lastLook";
const LOOKS = "looks";
const HEARTBEAT_MS = 20_000;

/** Keeps what the user last saw in the panel, to tell them what changed when they come back. */
export class AwayTracker implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly visibilityChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeVisibility = this.visibilityChanged.event;
  private readonly subscriptions: vscode.Disposable;
  private awayState: AwayState;
  private looks: Looks;
  private visible = false;
  private savedAt = 0;

  constructor(
    private readonly selection: Selection,
    private readonly state: vscode.Memento,
  ) {
    this.awayState = { last: state.get(LAST_LOOK, null), away: null };
    this.looks = state.get(LOOKS, NO_LOOKS);
    const heartbeat = setInterval(() => this.look(), HEARTBEAT_MS);
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.visibilityChanged,
      { dispose: () => clearInterval(heartbeat) },
      selection.onDidChange(() => this.look()),
      vscode.window.onDidChangeWindowState(() => this.look()),
      registerCommands({ dismissDigest: () => this.become({ ...this.awayState, away: null }) }),
    );
  }

  get awaySummary(): SummaryCard | null {
    const { away } = this.awayState;
    return away && awaySummaryOf(this.selection.snapshot, this.selection.focus, away.lastSeen, away.returnedAt);
  }

  /** Whether the panel shows in a window that is in use. */
  get isInSight(): boolean {
    const { focused, active } = vscode.window.state;
    return this.visible && focused && active;
  }

  previousLookAt(session: string): number {
    return previousLookAt(this.looks, session);
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    this.look();
    this.visibilityChanged.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private look(): void {
    const { snapshot, focus } = this.selection;
    if (!this.isInSight || snapshot.search === null) return;
    const now = Date.now();
    const before = this.awayState.last;
    const awayMs = setting<number>("waypoint.awayMinutes") * 60_000;
    const { visit } = this.looks;
    if (focus.session) this.looks = lookAt(this.looks, focus.session.id, now, awayMs);
    const hasArrived = visit !== this.looks.visit;
    this.become(recordLook(this.awayState, snapshot, now, awayMs));
    if (hasArrived) this.changed.fire();
    const { last } = this.awayState;
    const isNews = hasArrived || !isDeepStrictEqual({ ...before, at: now }, last);
    if (!isNews && now - this.savedAt < HEARTBEAT_MS) return;
    this.savedAt = now;
    void this.state.update(LAST_LOOK, last);
    void this.state.update(LOOKS, this.looks);
  }

  private become(awayState: AwayState): void {
    const redraw = awayState.away !== this.awayState.away;
    this.awayState = awayState;
    if (redraw) this.changed.fire();
  }
}
