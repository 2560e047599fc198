import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Snapshot } from "../../core/snapshot";
import type { Subject } from "../../core/subject";
import { type Focus, focusOf } from "../../core/view/focus";
import type { SpanName } from "../../core/view/intent";
import { InterestTracker } from "../../core/view/interest";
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
  private readonly interest = new InterestTracker();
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
      terminals.onDidActivate(() => {
        if (terminals.activeSession === null) return;
        this.interest.deselect();
        this.update();
      }),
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

  /** Shows a session without pinning it, until the user turns to a session's terminal or prompts another session. */
  show(session: string): void {
    this.interest.select(session, Date.now());
    this.update();
  }

  async pin(subject: Subject | null): Promise<void> {
    this.interest.deselect();
    await this.state.update(PIN, subject);
    await this.includePinned();
    this.update();
  }

  /** A snapshot that has the plan, if Waypoint keeps it, however old it is and whatever its folder. */
  async snapshotWith(plan: string): Promise<Snapshot> {
    if (this.snapshot.plans.some(({ id }) => id === plan)) return this.snapshot;
    await this.tracker.scanService.includePlan(plan);
    const { snapshot } = this;
    await this.includePinned();
    return snapshot;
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
    const pinned = this.state.get<Subject | null>(PIN, null);
    const interest = this.interest.next(this.snapshot.sessions, pinned, this.terminals.activeSession, Date.now());
    if (interest.pinned?.id !== pinned?.id) void this.state.update(PIN, interest.pinned);
    this.focus = focusOf(this.snapshot, interest);
    this.changed.fire();
    const context = { "waypoint.hasPlan": this.focus.plan !== null, "waypoint.pinned": this.focus.pinned };
    if (isDeepStrictEqual(context, this.context)) return;
    this.context = context;
    for (const [key, value] of Object.entries(context)) void vscode.commands.executeCommand("setContext", key, value);
  }
}
