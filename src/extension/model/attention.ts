import { isDeepStrictEqual } from "node:util";
import { batch, computed, signal } from "@preact/signals-core";
import * as vscode from "vscode";
import type { SessionSummary } from "../../core/progress/summary";
import { type Attention as Acts, answeredBetween, readInTerminal, seenSession } from "../../core/queue/seen";
import { type Looks, lookAt, NO_LOOKS, previousLookAt } from "../../core/session/looks";
import { type AwayState, awaySummaryOf, recordLook } from "../../core/view/panel/away";
import type { SummaryCard } from "../../core/view/viewModel";
import { registerCommands } from "../commands";
import { setting } from "../settings";
import { watch } from "./effects";
import type { WindowState } from "./state";
import type { Terminals } from "./terminals";

const LAST_LOOK = "lastLook";
const LOOKS = "looks";
const HEARTBEAT_MS = 20_000;

const firstLineOf = ({ visibleRanges }: vscode.TextEditor): number | undefined => visibleRanges[0]?.start.line;

/** What the user sees now, in a terminal or in the panel, and what they saw last, to tell them what has changed since. */
export class Attention implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly firstLines = new WeakMap(vscode.window.visibleTextEditors.map((one) => [one, firstLineOf(one)]));
  private readonly window = signal(vscode.window.state);
  private readonly isPanelVisible = signal(false);
  private readonly away = signal<AwayState["away"]>(null);
  /** Changes when the user arrives at a session, and not with each heartbeat of `looks`. */
  private readonly visit = signal<Looks["visit"] | null>(null);
  private readonly editorUsedAt = signal(0);
  private readonly answeredAt = signal(0);
  private readonly lastAnswered = signal<readonly string[]>([]);
  private readonly acts = computed((): Acts => {
    const { activeSession, activation } = this.model.terminals;
    return {
      windowFocused: this.window.value.focused,
      inActiveTerminal: this.model.snapshot.sessions.find(({ id }) => id === activeSession),
      activation,
      answeredAt: this.answeredAt.value,
      editorUsedAt: this.editorUsedAt.value,
    };
  });
  private readonly seen = computed(() => seenSession(this.acts.value));
  /** The sessions whose dialog the user has answered in the panel, until a snapshot shows that. */
  private readonly answeredInPanel = new Set<string>();
  private sessions: readonly SessionSummary[] = [];
  private lastLook: AwayState["last"];
  private looks: Looks;
  private savedAt = 0;

  constructor(
    private readonly model: WindowState & { terminals: Terminals },
    private readonly state: vscode.Memento,
  ) {
    this.lastLook = state.get(LAST_LOOK, null);
    this.looks = state.get(LOOKS, NO_LOOKS);
    const heartbeat = setInterval(() => this.look(), HEARTBEAT_MS);
    const noteEditor = (): void => {
      this.editorUsedAt.value = Date.now();
    };
    this.subscriptions = vscode.Disposable.from(
      { dispose: () => clearInterval(heartbeat) },
      watch(
        () => [model.focus, this.isPanelInSight],
        () => this.look(),
      ),
      watch(
        () => model.snapshot.sessions,
        (sessions) => this.noteAnswers(sessions),
      ),
      vscode.window.onDidChangeWindowState(({ focused, active }) => {
        this.window.value = { focused, active };
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && noteEditor()),
      // A selection also moves when the agent edits the file.
      vscode.window.onDidChangeTextEditorSelection(({ kind }) => kind !== undefined && noteEditor()),
      vscode.window.onDidChangeTextEditorVisibleRanges(
        ({ textEditor }) => this.hasScrolled(textEditor) && noteEditor(),
      ),
      // A preview or a notebook is no text editor.
      vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
        if (opened.some(({ isActive, input }) => isActive && !(input instanceof vscode.TabInputTerminal))) noteEditor();
      }),
      registerCommands({
        dismissDigest: () => {
          this.away.value = null;
        },
      }),
    );
  }

  /** The session whose terminal the user is thought to see. */
  get seenSession(): string | null {
    return this.seen.value;
  }

  /** The sessions whose dialogs the user answered last, wherever that was. It is a new array each time. */
  get answered(): readonly string[] {
    return this.lastAnswered.value;
  }

  /** The session that the user has turned to in its terminal, after its turn's end and after `since`. */
  readInTerminal(since: number): string | null {
    return readInTerminal(this.acts.value, since);
  }

  /** An answer from the panel says nothing of the session's terminal. */
  noteAnswerInPanel(session: string): void {
    this.answeredInPanel.add(session);
  }

  /** Whether the panel shows in a window that is in use. */
  get isPanelInSight(): boolean {
    const { focused, active } = this.window.value;
    return this.isPanelVisible.value && focused && active;
  }

  get awaySummary(): SummaryCard | null {
    const away = this.away.value;
    return away && awaySummaryOf(this.model.snapshot, this.model.focus, away.lastSeen, away.returnedAt);
  }

  previousLookAt(session: string): number {
    void this.visit.value;
    return previousLookAt(this.looks, session);
  }

  setPanelVisible(isVisible: boolean): void {
    this.isPanelVisible.value = isVisible;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private noteAnswers(sessions: readonly SessionSummary[]): void {
    const answered = answeredBetween(this.sessions, sessions);
    this.sessions = sessions;
    if (answered.length === 0) return;
    const inTerminals = answered.filter((id) => !this.answeredInPanel.delete(id));
    if (inTerminals.some((id) => id === this.model.terminals.activeSession)) this.answeredAt.value = Date.now();
    this.lastAnswered.value = answered;
  }

  private look(): void {
    const { snapshot, focus } = this.model;
    if (!this.isPanelInSight || snapshot.search === null) return;
    const now = Date.now();
    const before = this.lastLook;
    const awayMs = setting<number>("waypoint.awayMinutes") * 60_000;
    const { visit } = this.looks;
    if (focus.session) this.looks = lookAt(this.looks, focus.session.id, now, awayMs);
    const { last, away } = recordLook({ last: before, away: this.away.value }, snapshot, now, awayMs);
    this.lastLook = last;
    batch(() => {
      this.away.value = away;
      this.visit.value = this.looks.visit;
    });
    const isNews = visit !== this.looks.visit || !isDeepStrictEqual({ ...before, at: now }, last);
    if (!isNews && now - this.savedAt < HEARTBEAT_MS) return;
    this.savedAt = now;
    void this.state.update(LAST_LOOK, last);
    void this.state.update(LOOKS, this.looks);
  }

  /** The last visible line also moves when the terminal opens below, so only the first one counts. */
  private hasScrolled(editor: vscode.TextEditor): boolean {
    const before = this.firstLines.get(editor) ?? 0;
    this.firstLines.set(editor, firstLineOf(editor));
    return before !== firstLineOf(editor);
  }
}
