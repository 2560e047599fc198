import { isDeepStrictEqual } from "node:util";
import { batch, computed, type Signal, signal } from "@preact/signals-core";
import * as vscode from "vscode";
import type { Subject } from "../../core/base/subject";
import type { Snapshot } from "../../core/queue/snapshot";
import { isStillReading } from "../../core/queue/snapshot";
import { type Focus, focusOf, InterestTracker } from "../../core/view/focus";
import type { SpanName } from "../../core/view/intent";
import type { PanelQueries } from "../../core/view/panel/spans";
import { queriesFor } from "../../core/view/panel/spans";
import type { UserWrites } from "../../store/store";
import { ignore } from "../../system/errors";
import type { Shown } from "../../tracker/scan/inHand";
import type { ScanService } from "../../tracker/scan/scanService";
import type { Tracker } from "../../tracker/tracker";
import { SessionNavigator } from "../sessions/navigator";
import type { PasteInto } from "../sessions/paste";
import { createPasteInto } from "../sessions/paste";
import { Answers } from "./answers";
import { Attention } from "./attention";
import { contextKey, render, watch } from "./effects";
import { Forms } from "./forms";
import { Reviews } from "./reviews";
import type { Preview, WindowState } from "./state";
import { Terminals } from "./terminals";

const PIN = "pinned";
const SPAN = "span";

type Memory = Pick<vscode.ExtensionContext, "workspaceState" | "globalState">;

/**
 * All that this window knows and shows. Its getters read signals, so a view that reads one is drawn again when it
 * changes. Every write of the user's goes through `write`.
 */
export class Model implements WindowState, vscode.Disposable {
  readonly terminals: Terminals;
  readonly attention: Attention;
  readonly reviews: Reviews;
  readonly answers: Answers;
  readonly forms: Forms;
  readonly navigator: SessionNavigator;
  readonly pasteInto: PasteInto;
  private readonly scanned: Signal<Snapshot>;
  private readonly previews = signal<readonly Preview[]>([]);
  private readonly pinned: Signal<Subject | null>;
  private readonly chosenSpan: Signal<SpanName | null>;
  /** `InterestTracker` changes in place, so each change puts it in a new box. */
  private readonly interests = signal({ tracker: new InterestTracker() });
  private readonly subscriptions: vscode.Disposable;
  private shown: { service: ScanService; subjects: Shown; isRead: Promise<void> } | undefined;

  private readonly previewed = computed(() =>
    this.previews.value.reduce((snapshot, preview) => preview(snapshot), this.scanned.value),
  );
  private readonly interest = computed(() =>
    this.interests.value.tracker.next(
      this.snapshot.sessions,
      this.pinned.value,
      this.terminals.activeSession,
      Date.now(),
    ),
  );
  private readonly focused = computed(() =>
    focusOf(this.snapshot, { ...this.interest.value, terminalUsedAt: this.terminals.activation.at }),
  );

  constructor(
    private readonly tracker: Tracker,
    private readonly memory: Memory,
    log: (line: string) => void,
  ) {
    const { workspaceState, globalState } = memory;
    this.scanned = signal(tracker.snapshot);
    this.pinned = signal(workspaceState.get(PIN, null));
    this.chosenSpan = signal(workspaceState.get(SPAN, null));
    this.terminals = new Terminals(this);
    this.attention = new Attention(this, workspaceState);
    this.reviews = new Reviews(this);
    this.answers = new Answers(this, log, (session) => this.attention.noteAnswerInPanel(session));
    this.forms = new Forms(this, globalState);
    this.navigator = new SessionNavigator(this);
    this.pasteInto = createPasteInto(tracker, this.terminals, this.navigator);
    this.subscriptions = vscode.Disposable.from(
      this.terminals,
      this.attention,
      this.answers,
      this.navigator,
      tracker.subscribe((snapshot) => {
        this.scanned.value = snapshot;
      }),
      watch(
        () => this.terminals.activation,
        () => this.terminals.activeSession !== null && this.changeInterest((interest) => interest.deselect()),
      ),
      watch(
        () => this.attention.answered,
        (sessions) => sessions.length > 0 && this.changeInterest((interest) => interest.noteAnswers(sessions)),
      ),
      // After /clear, the pin moves to the process's new session.
      render(
        () => this.interest.value.pinned,
        (pinned) => {
          if (pinned?.id === this.pinned.value?.id) return;
          this.pinned.value = pinned;
          void workspaceState.update(PIN, pinned);
        },
      ),
      // A failure of the reader is in the panel already.
      watch(
        () => this.focus,
        () => this.tellReader().catch(ignore),
      ),
      contextKey("waypoint.hasPlan", () => this.focus.plan !== null),
      contextKey("waypoint.pinned", () => this.focus.pinned),
    );
  }

  get snapshot(): Snapshot {
    return this.previewed.value;
  }

  /** The plan and session that this window shows. It is a new object with each snapshot. */
  get focus(): Focus {
    return this.focused.value;
  }

  /** The receipts that the panel shows, or would if it were in sight. */
  get queries(): PanelQueries | null {
    return queriesFor(this.focus, this.chosenSpan.value, (session) => this.attention.previousLookAt(session));
  }

  /** Reads what the snapshot does not hold. A change of scope replaces it. */
  get reader(): WindowState["reader"] {
    return this.tracker.scanService;
  }

  /** Settles once the snapshot shows the write. */
  write<Name extends keyof UserWrites>(name: Name, ...args: Parameters<UserWrites[Name]>): Promise<void> {
    return this.tracker.scanService.write(name, ...args);
  }

  /** Shows a write at once, though the reader may be busy, and takes it back if it fails. */
  async preview(writing: Promise<void>, preview: Preview): Promise<void> {
    this.previews.value = [...this.previews.peek(), preview];
    try {
      await writing;
    } finally {
      this.previews.value = this.previews.peek().filter((one) => one !== preview);
    }
  }

  async chooseSpan(span: SpanName): Promise<void> {
    this.chosenSpan.value = span;
    await this.memory.workspaceState.update(SPAN, span);
  }

  /** Shows a session without pinning it, until the user turns to a session's terminal or to another session. */
  select(session: string): void {
    this.changeInterest((interest) => interest.select(session, Date.now()));
  }

  async pin(subject: Subject | null): Promise<void> {
    batch(() => {
      this.changeInterest((interest) => interest.deselect());
      this.pinned.value = subject;
    });
    await Promise.all([this.memory.workspaceState.update(PIN, subject), this.tellReader()]);
  }

  /** A snapshot that has the plan, if Waypoint keeps it, however old it is and whatever its folder. */
  async snapshotWith(plan: string): Promise<Snapshot> {
    if (this.snapshot.plans.some(({ id }) => id === plan)) return this.snapshot;
    await this.tellReader(plan);
    const { snapshot } = this;
    await this.tellReader();
    return snapshot;
  }

  /** Settles once the snapshot has the subject, or all history has been read without it. A restored editor asks early. */
  async untilListed({ kind, id }: Subject): Promise<void> {
    const isSettled = ({ plans, sessions }: Snapshot): boolean =>
      (kind === "plan" ? plans : sessions).some((one) => one.id === id) || !isStillReading(this.snapshot);
    let watching: vscode.Disposable | undefined;
    await new Promise<void>((resolve) => {
      watching = watch(
        () => isSettled(this.snapshot),
        (hasSettled) => hasSettled && resolve(),
      );
    });
    watching?.dispose();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private changeInterest(change: (interest: InterestTracker) => void): void {
    const { tracker } = this.interests.peek();
    change(tracker);
    this.interests.value = { tracker };
  }

  /** The reader takes the session on show first, and includes a pinned plan that is too old or another folder's. */
  private tellReader(plan?: string): Promise<void> {
    const pinned = this.pinned.value;
    const service = this.tracker.scanService;
    const subjects = {
      plan: plan ?? (pinned?.kind === "plan" ? pinned.id : null),
      session: this.focus.session?.id ?? null,
    };
    if (service !== this.shown?.service || !isDeepStrictEqual(subjects, this.shown.subjects))
      this.shown = { service, subjects, isRead: service.show(subjects) };
    return this.shown.isRead;
  }
}
