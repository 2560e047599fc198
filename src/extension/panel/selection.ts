import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Snapshot } from "../../core/snapshot";
import type { Subject } from "../../core/subject";
import { type Focus, focusOf } from "../../core/view/focus";
import type { SpanName } from "../../core/view/intent";
import type { ScanService } from "../../tracker/scan/scanService";
import type { Tracker } from "../../tracker/tracker";
import type { Terminals } from "../sessions/terminals";

const PIN = "pinned";
const SPAN = "span";

/** The snapshot with the plan and session that this window shows. The surfaces draw from it. */
export class Selection implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private context = {};
  private includedIn: ScanService | undefined;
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

  /** The span that the user chose for the panel's changes. */
  get span(): SpanName | null {
    return this.state.get(SPAN, null);
  }

  async chooseSpan(span: SpanName): Promise<void> {
    const saved = this.state.update(SPAN, span);
    this.changed.fire();
    await saved;
  }

  async pin(subject: Subject | null): Promise<void> {
    await this.state.update(PIN, subject);
    await this.includePinned();
    this.update();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** A pinned plan may be too old for the scans, or another folder's. */
  private async includePinned(): Promise<void> {
    const pinned = this.state.get<Subject | null>(PIN, null);
    this.includedIn = this.tracker.scanService;
    await this.includedIn.includePlan(pinned?.kind === "plan" ? pinned.id : null);
  }

  private update(): void {
    // A failure of the reader is in the panel already.
    if (this.includedIn !== this.tracker.scanService) this.includePinned().catch(() => {});
    this.focus = focusOf(this.snapshot, {
      pinned: this.state.get(PIN, null),
      inTerminal: this.terminals.activeSession,
    });
    this.changed.fire();
    const context = { "waypoint.hasPlan": this.focus.plan !== null, "waypoint.pinned": this.focus.pinned };
    if (isDeepStrictEqual(context, this.context)) return;
    this.context = context;
    for (const [key, value] of Object.entries(context)) void vscode.commands.executeCommand("setContext", key, value);
  }
}
