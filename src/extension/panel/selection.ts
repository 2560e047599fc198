import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Subject } from "../../core/base/subject";
import type { Snapshot } from "../../core/queue/snapshot";
import { type Focus, focusOf, InterestTracker } from "../../core/view/focus";
import type { SpanName } from "../../core/view/intent";
import type { Shown } from "../../tracker/scan/scanner";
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
  private shown: { service: ScanService; subjects: Shown } | undefined;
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
    await this.tellReader();
    this.update();
  }

  /** A snapshot that has the plan, if Waypoint keeps it, however old it is and whatever its folder. */
  async snapshotWith(plan: string): Promise<Snapshot> {
    if (this.snapshot.plans.some(({ id }) => id === plan)) return this.snapshot;
    await this.tellReader(plan);
    const { snapshot } = this;
    await this.tellReader();
    return snapshot;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** The reader takes the session on show first, and includes a pinned plan that is too old or another folder's. */
  private async tellReader(plan?: string): Promise<void> {
    const pinned = this.state.get<Subject | null>(PIN, null);
    const service = this.tracker.scanService;
    const subjects = {
      plan: plan ?? (pinned?.kind === "plan" ? pinned.id : null),
      session: this.focus.session?.id ?? null,
    };
    if (service === this.shown?.service && isDeepStrictEqual(subjects, this.shown.subjects)) return;
    this.shown = { service, subjects };
    await service.show(subjects);
  }

  private update(): void {
    const pinned = this.state.get<Subject | null>(PIN, null);
    const interest = this.interest.next(this.snapshot.sessions, pinned, this.terminals.activeSession, Date.now());
    if (interest.pinned?.id !== pinned?.id) void this.state.update(PIN, interest.pinned);
    this.focus = focusOf(this.snapshot, interest);
    this.changed.fire();
    // A failure of the reader is in the panel already.
    this.tellReader().catch(() => {});
    const context = { "waypoint.hasPlan": this.focus.plan !== null, "waypoint.pinned": this.focus.pinned };
    if (isDeepStrictEqual(context, this.context)) return;
    this.context = context;
    for (const [key, value] of Object.entries(context)) void vscode.commands.executeCommand("setContext", key, value);
  }
}
