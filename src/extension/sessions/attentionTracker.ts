import * as vscode from "vscode";
import { seenSession } from "../../core/queue/seen";
import type { Tracker } from "../../tracker/tracker";
import type { Terminals } from "./terminals";

const firstLineOf = ({ visibleRanges }: vscode.TextEditor): number | undefined => visibleRanges[0]?.start.line;

/** Notes when the user last turned to a terminal and to an editor, to tell which session they see. */
export class AttentionTracker implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly firstLines = new WeakMap(vscode.window.visibleTextEditors.map((one) => [one, firstLineOf(one)]));
  private terminalActivatedAt = 0;
  private editorUsedAt = 0;

  constructor(
    private readonly tracker: Tracker,
    private readonly terminals: Terminals,
  ) {
    const noteEditor = (): void => {
      this.editorUsedAt = Date.now();
    };
    this.subscriptions = vscode.Disposable.from(
      terminals.onDidActivate(() => {
        this.terminalActivatedAt = Date.now();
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
    );
  }

  get seenSession(): string | null {
    const { activeSession } = this.terminals;
    return seenSession({
      windowFocused: vscode.window.state.focused,
      inActiveTerminal: this.tracker.snapshot.sessions.find(({ id }) => id === activeSession),
      terminalActivatedAt: this.terminalActivatedAt,
      editorUsedAt: this.editorUsedAt,
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** The last visible line also moves when the terminal opens below, so only the first one counts. */
  private hasScrolled(editor: vscode.TextEditor): boolean {
    const before = this.firstLines.get(editor) ?? 0;
    this.firstLines.set(editor, firstLineOf(editor));
    return before !== firstLineOf(editor);
  }
}
