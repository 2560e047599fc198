import { batch, signal } from "@preact/signals-core";
import * as vscode from "vscode";
import { attachesTo, launchesOf, type RunningCommand } from "../../agents/claude/launches";
import type { Activation } from "../../core/queue/seen";
import type { Snapshot } from "../../core/queue/snapshot";
import type { Registration } from "../../core/session/registry";
import { processTable } from "../../system/processes";
import { watch } from "./effects";
import type { WindowState } from "./state";

const verifiedIn = ({ sessions }: Snapshot): Registration[] =>
  sessions.flatMap(({ registration }) => (registration?.verified ? [registration] : []));

/** Knows which of this window's terminals shows each live session: by process ancestry, or by the command that runs. */
export class Terminals implements vscode.Disposable {
  /** Counts the changes of the maps below. */
  private readonly revision = signal(0);
  private readonly lastActivation = signal<Activation>({ at: 0, session: null });
  private readonly active = signal(vscode.window.activeTerminal);
  private readonly shells = new Map<number, vscode.Terminal>();
  private readonly ancestries = new Map<number, number[]>();
  /** Shell integration reports these. Some shells lack it, and it misses what began before activation. */
  private readonly commands = new Map<vscode.Terminal, RunningCommand & { terminal: vscode.Terminal }>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly model: WindowState) {
    for (const terminal of vscode.window.terminals) void this.learn(terminal);
    this.subscriptions = vscode.Disposable.from(
      watch(
        () => model.snapshot,
        (snapshot) => this.trace(snapshot),
      ),
      vscode.window.onDidOpenTerminal((terminal) => this.learn(terminal)),
      vscode.window.onDidCloseTerminal((closed) => {
        for (const [pid, terminal] of this.shells) if (terminal === closed) this.shells.delete(pid);
        this.commands.delete(closed);
      }),
      vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) =>
        this.noteCommand(terminal, execution.commandLine.value),
      ),
      vscode.window.onDidEndTerminalShellExecution(({ terminal }) => this.commands.delete(terminal)),
      vscode.window.onDidChangeActiveTerminal((terminal) => {
        // VS Code itself activates the first terminal that it restores, and the next when the active one closes.
        const before = this.active.peek();
        const isByUser = before !== undefined && before.exitStatus === undefined;
        batch(() => {
          this.active.value = terminal;
          this.noteActivation(isByUser ? terminal : undefined);
        });
      }),
    );
  }

  /** When the user last turned to a terminal. It is a new object each time. */
  get activation(): Activation {
    return this.lastActivation.value;
  }

  terminalOf(session: string): vscode.Terminal | undefined {
    const registration = this.model.snapshot.sessions.find(({ id }) => id === session)?.registration;
    if (!registration?.verified) return undefined;
    if (registration.driver === "background") return this.showingJob(registration);
    return this.above(registration.pid) ?? (process.platform === "win32" ? this.launching(registration) : undefined);
  }

  get activeSession(): string | null {
    void [this.revision.value, this.activation];
    return this.sessionIn(this.active.value);
  }

  /** Whether a command runs in a terminal. Without shell integration, one that `open` began never seems to end. */
  isBusy(terminal: vscode.Terminal): boolean {
    return this.commands.has(terminal);
  }

  /** Whether what is sent to a session's terminal reaches Claude Code, and not the shell, as after Ctrl+Z. */
  async isInForeground({ pid, parkedPid, job }: Registration, terminal: vscode.Terminal): Promise<boolean> {
    // `claude attach` has no registry file to give its pid, but suspending it ends its command.
    const command = this.commands.get(terminal);
    if (job !== null && command && attachesTo(command, job)) return true;
    const shell = await terminal.processId;
    return shell !== undefined && processTable.isInForeground(parkedPid ?? pid, shell);
  }

  /** Runs a command in a new terminal, and shows that. */
  open(line: string, options: vscode.TerminalOptions): vscode.Terminal {
    const terminal = vscode.window.createTerminal(options);
    terminal.sendText(line);
    this.noteCommand(terminal, line);
    this.show(terminal);
    return terminal;
  }

  /** VS Code raises no event for showing the terminal that is active already. */
  show(terminal: vscode.Terminal): void {
    terminal.show();
    this.noteActivation(terminal);
  }

  /** The terminals of all the editor's windows descend from the process that started this extension host. */
  isUnderEditor(pid: number): boolean {
    return this.ancestries.get(pid)?.includes(process.ppid) ?? false;
  }

  /** Whether one of this window's extensions started it. */
  isUnderExtensionHost(pid: number): boolean {
    return this.ancestries.get(pid)?.includes(process.pid) ?? false;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private noteActivation(chosen: vscode.Terminal | undefined): void {
    this.lastActivation.value = { at: Date.now(), session: this.sessionIn(chosen) };
  }

  /**
   * A `claude -p` that an agent starts shares its terminal, so the session nearest to the shell wins. Of two equally
   * near, the earlier was suspended to start the later.
   */
  private sessionIn(terminal: vscode.Terminal | undefined): string | null {
    const depth = ({ pid, parkedPid }: Registration): number => this.ancestries.get(parkedPid ?? pid)?.length ?? 0;
    const [nearest] = verifiedIn(this.model.snapshot)
      .filter(({ session }) => terminal && this.terminalOf(session) === terminal)
      .sort((a, b) => depth(a) - depth(b) || b.startedAt - a.startedAt);
    return nearest?.session ?? null;
  }

  private above(pid: number): vscode.Terminal | undefined {
    return this.ancestries.get(pid)?.flatMap((ancestor) => this.shells.get(ancestor) ?? [])[0];
  }

  /** A job's own ancestry says only which terminal happened to start Claude Code's background service. */
  private showingJob({ job, parkedPid, offScreen }: Registration): vscode.Terminal | undefined {
    if (offScreen || job === null) return undefined;
    const attached = [...this.commands.values()].findLast((command) => attachesTo(command, job));
    return attached?.terminal ?? (parkedPid === null ? undefined : this.above(parkedPid));
  }

  /** Finds the terminal whose command launched a process, among those that ancestry left unpaired. */
  private launching({ pid }: Registration): vscode.Terminal | undefined {
    const processes = verifiedIn(this.model.snapshot).filter(({ driver }) => driver === "terminal");
    const paired = new Set(processes.map((one) => this.above(one.pid)));
    return launchesOf(
      processes.filter((one) => !this.above(one.pid)),
      [...this.commands.values()].filter(({ terminal }) => !paired.has(terminal)),
    ).get(pid)?.terminal;
  }

  private noteCommand(terminal: vscode.Terminal, line: string): void {
    this.commands.set(terminal, { terminal, line, startedAt: Date.now() });
  }

  private async learn(terminal: vscode.Terminal): Promise<void> {
    const pid = await terminal.processId;
    if (pid !== undefined) this.shells.set(pid, terminal);
    this.revision.value++;
  }

  private trace(snapshot: Snapshot): void {
    const live = new Map<number, number>();
    for (const { pid, parkedPid, startedAt } of verifiedIn(snapshot)) live.set(parkedPid ?? pid, startedAt);
    for (const pid of this.ancestries.keys()) if (!live.has(pid)) this.ancestries.delete(pid);
    for (const [pid, startedAt] of live) {
      if (this.ancestries.has(pid)) continue;
      this.ancestries.set(pid, []);
      this.model.reader.ancestryOf(pid, startedAt).then(
        (ancestry) => {
          this.ancestries.set(pid, ancestry);
          this.revision.value++;
        },
        // The reader has stopped, and the next snapshot asks again.
        () => this.ancestries.delete(pid),
      );
    }
  }
}
