import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { type Attendance, attend, digestOf } from "../../core/view/away";
import type { Brief } from "../../core/view/panel";
import { registerCommands } from "../commands";
import { setting } from "../settings";
import type { Spotlight } from "./selection";

const LAST_LOOK = "lastLook";
const HEARTBEAT_MS = 20_000;

/** Keeps what the user last saw in the panel, to tell them what changed when they come back. */
export class Absence implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private attendance: Attendance;
  private inSight = false;
  private savedAt = 0;

  constructor(
    private readonly spotlight: Spotlight,
    private readonly state: vscode.Memento,
  ) {
    this.attendance = { last: state.get(LAST_LOOK, null), absence: null };
    const heartbeat = setInterval(() => this.look(), HEARTBEAT_MS);
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      { dispose: () => clearInterval(heartbeat) },
      spotlight.onDidChange(() => this.look()),
      vscode.window.onDidChangeWindowState(() => this.look()),
      registerCommands({ dismissDigest: () => this.become({ ...this.attendance, absence: null }) }),
    );
  }

  get digest(): Brief | null {
    const { absence } = this.attendance;
    return absence && digestOf(this.spotlight.snapshot, this.spotlight.focus, absence.look, absence.returnedAt);
  }

  setInSight(inSight: boolean): void {
    this.inSight = inSight;
    this.look();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private look(): void {
    const { snapshot } = this.spotlight;
    const { focused, active } = vscode.window.state;
    if (!this.inSight || !focused || !active || snapshot.search === null) return;
    const now = Date.now();
    const before = this.attendance.last;
    this.become(attend(this.attendance, snapshot, now, setting<number>("awayMinutes") * 60_000));
    const { last } = this.attendance;
    const isNews = !isDeepStrictEqual({ ...before, at: now }, last);
    if (!isNews && now - this.savedAt < HEARTBEAT_MS) return;
    this.savedAt = now;
    void this.state.update(LAST_LOOK, last);
  }

  private become(attendance: Attendance): void {
    const redraw = attendance.absence !== this.attendance.absence;
    this.attendance = attendance;
    if (redraw) this.changed.fire();
  }
}
