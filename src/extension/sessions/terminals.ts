import * as vscode from "vscode";
import type { Snapshot } from "../../core/snapshot";
import type { Tracker } from "../../tracker/tracker";

/** Knows which of this window's terminals each live session runs in, by process ancestry. */
export class Terminals implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly activated = new vscode.EventEmitter<void>();
  /** Fires when the user turns to a terminal. */
  readonly onDidActivate = this.activated.event;
  private readonly shells = new Map<number, vscode.Terminal>();
  private readonly ancestries = new Map<number, number[]>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly tracker: Tracker) {
    for (const terminal of vscode.window.terminals) void this.learn(terminal);
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.activated,
      tracker.subscribe((snapshot) => this.trace(snapshot)),
      vscode.window.onDidOpenTerminal((terminal) => this.learn(terminal)),
      vscode.window.onDidCloseTerminal((closed) => {
        for (const [pid, terminal] of this.shells) if (terminal === closed) this.shells.delete(pid);
      }),
      vscode.window.onDidChangeActiveTerminal(() => {
        this.activated.fire();
        this.changed.fire();
      }),
    );
  }

  terminalOf(session: string): vscode.Terminal | undefined {
    const registration = this.tracker.snapshot.sessions.find(({ id }) => id === session)?.registration;
    const ancestry = registration?.verified ? this.ancestries.get(registration.pid) : undefined;
    return ancestry?.map((pid) => this.shells.get(pid)).find((terminal) => terminal !== undefined);
  }

  /** A `claude -p` that an agent starts shares its terminal, so the session nearest to the shell wins. */
  get activeSession(): string | null {
    const { activeTerminal } = vscode.window;
    const depth = (pid = 0): number => this.ancestries.get(pid)?.length ?? 0;
    const inside = this.tracker.snapshot.sessions.filter(
      ({ id }) => activeTerminal && this.terminalOf(id) === activeTerminal,
    );
    return inside.sort((a, b) => depth(a.registration?.pid) - depth(b.registration?.pid))[0]?.id ?? null;
  }

  /** VS Code raises no event for showing the terminal that is active already. */
  show(terminal: vscode.Terminal): void {
    terminal.show();
    this.activated.fire();
  }

  /** The terminals of all the editor's windows descend from the process that started this extension host. */
  isUnderEditor(pid: number): boolean {
    return this.ancestries.get(pid)?.includes(process.ppid) ?? false;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async learn(terminal: vscode.Terminal): Promise<void> {
    const pid = await terminal.processId;
    if (pid !== undefined) this.shells.set(pid, terminal);
    this.changed.fire();
  }

  private trace({ sessions }: Snapshot): void {
    const live = sessions.flatMap(({ registration }) => (registration?.verified ? [registration] : []));
    for (const pid of this.ancestries.keys()) if (!live.some((one) => one.pid === pid)) this.ancestries.delete(pid);
    for (const { pid, startedAt } of live) {
      if (this.ancestries.has(pid)) continue;
      this.ancestries.set(pid, []);
      this.tracker.scanService.ancestryOf(pid, startedAt).then(
        (ancestry) => {
          this.ancestries.set(pid, ancestry);
          this.changed.fire();
        },
        // The reader has stopped, and the next snapshot asks again.
        () => this.ancestries.delete(pid),
      );
    }
  }
}
