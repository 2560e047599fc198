import * as vscode from "vscode";
import { environmentFor, resumeCommand } from "../../agents/claude/resume";
import { type Destination, nextDestination } from "../../core/queue/nextWaiting";
import { sessionLocation } from "../../core/view/sessionRows";
import type { Tracker } from "../../tracker/tracker";
import { offer, registerCommands, tell } from "../commands";
import { showPanel } from "../panel/panel";
import type { Selection } from "../panel/selection";
import type { Terminals } from "./terminals";

/** Until a resumed session has registered, it still looks ended, and a second click would start it twice. */
const STARTING_MS = 15_000;

const isFolder = (path: string): Thenable<boolean> =>
  vscode.workspace.fs.stat(vscode.Uri.file(path)).then(
    ({ type }) => (type & vscode.FileType.Directory) !== 0,
    () => false,
  );

/** Takes the user to a session: to its terminal if it lives, and to a new one if it has ended. */
export class SessionNavigator implements vscode.Disposable {
  private readonly commands = registerCommands({ goToNextWaiting: () => this.goToNextWaiting() });
  private readonly resumed = new Map<string, { terminal: vscode.Terminal; at: number }>();
  private last: Destination | undefined;

  constructor(
    private readonly tracker: Tracker,
    private readonly terminals: Terminals,
    private readonly selection: Selection,
  ) {}

  goTo(id: string): void {
    const terminal = this.terminals.terminalOf(id);
    const registration = this.tracker.snapshot.sessions.find((one) => one.id === id)?.registration;
    if (terminal) this.terminals.show(terminal);
    else if (!registration) offer("That session has ended.", { Resume: () => this.resume(id) });
    else
      offer(sessionLocation(registration, this.terminals.isUnderEditor(registration.pid)), {
        "Show in Panel": () => this.selection.pin({ kind: "session", id }).then(showPanel),
      });
  }

  async resume(id: string, known?: { cwd: string; configDir: string }): Promise<void> {
    const { cwd, configDir } = known ?? this.tracker.snapshot.sessions.find((one) => one.id === id) ?? {};
    if (!vscode.workspace.isTrusted) throw new Error("Trust this workspace first: Resume runs Claude Code in it.");
    if (!cwd || !configDir) throw new Error("That session cannot be resumed: Waypoint no longer finds it.");
    const command = resumeCommand(id);
    if (!(await isFolder(cwd)))
      throw new Error(`That session cannot be resumed: its folder, ${cwd}, no longer exists.`);
    // Two processes on one session would interleave its transcript.
    if (await this.tracker.scanService.registrationOf(id)) return this.goTo(id);
    const earlier = this.resumed.get(id);
    if (earlier && !earlier.terminal.exitStatus && Date.now() - earlier.at < STARTING_MS)
      return this.terminals.show(earlier.terminal);

    const env = environmentFor(configDir, process.env.CLAUDE_CONFIG_DIR);
    const terminal = vscode.window.createTerminal({ cwd, env });
    this.resumed.set(id, { terminal, at: Date.now() });
    terminal.sendText(command);
    this.terminals.show(terminal);
  }

  dispose(): void {
    this.commands.dispose();
  }

  private async goToNextWaiting(): Promise<void> {
    this.last = nextDestination(this.tracker.snapshot, this.last);
    if (this.last === undefined) tell("Nothing waits on you.");
    else if (this.last.kind === "session") this.goTo(this.last.id);
    else await showPanel();
  }
}
