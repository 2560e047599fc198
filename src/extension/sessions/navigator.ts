import * as vscode from "vscode";
import { withoutAgentWorktree } from "../../agents/claude/projects";
import {
  attachCommand,
  CHAT_EXTENSION,
  environmentFor,
  extensionLink,
  resumeCommand,
} from "../../agents/claude/resume";
import { isSamePath } from "../../core/base/paths";
import type { SessionSummary } from "../../core/progress/summary";
import { type Destination, nextDestination } from "../../core/queue/nextWaiting";
import type { Registration } from "../../core/session/registry";
import { sessionWith } from "../../core/view/sessions/groups";
import { sessionLocation } from "../../core/view/sessions/location";
import { offer, registerCommands, showPanel, tell } from "../commands";
import { watch } from "../model/effects";
import type { WindowState } from "../model/state";
import type { Terminals } from "../model/terminals";

/** Until Claude Code has started in a new terminal, nothing shows that it will, and a second click would start it twice. */
const STARTING_MS = 15_000;

const isFolder = (path: string): Thenable<boolean> =>
  vscode.workspace.fs.stat(vscode.Uri.file(path)).then(
    ({ type }) => (type & vscode.FileType.Directory) !== 0,
    () => false,
  );

const NO_CHAT_EXTENSION =
  "That session is from Anthropic's Claude Code extension, which is not installed or enabled here.";

/** `openExternal` would hand the link to the system, which may pass it to another window or to none. */
async function openInChatPanel(session: string, otherwise: Record<string, () => unknown> = {}): Promise<void> {
  if (!vscode.extensions.getExtension(CHAT_EXTENSION)) return offer(NO_CHAT_EXTENSION, otherwise);
  await vscode.commands.executeCommand(
    "vscode.open",
    vscode.Uri.parse(extensionLink(vscode.env.uriScheme, session), true),
  );
}

/** For a session of another workspace, Anthropic's extension would start a new conversation. */
const isWorkspaceFolder = (cwd: string): boolean =>
  vscode.workspace.workspaceFolders?.some(({ uri }) => isSamePath(uri.fsPath, cwd)) ?? false;

/** VS Code brings a window that has the folder open to the front, and else opens a new one. */
const openWindowOn = (folder: string): Thenable<unknown> =>
  vscode.commands.executeCommand("vscode.openFolder", vscode.Uri.file(folder), { forceNewWindow: true });

/** Takes the user to a session: to where it is shown, or to a new terminal if it has ended or runs in the background. */
export class SessionNavigator implements vscode.Disposable {
  private readonly commands = registerCommands({ goToNextWaiting: () => this.goToNextWaiting() });
  private readonly watching: vscode.Disposable;
  /** The terminals that this window opened, by their command line. */
  private readonly started = new Map<string, { terminal: vscode.Terminal; at: number; resumed: string | null }>();
  private last: Destination | undefined;

  constructor(private readonly model: WindowState & { terminals: Terminals; select(session: string): void }) {
    this.watching = watch(
      () => model.snapshot.sessions,
      (sessions) => this.forgetResumed(sessions),
    );
  }

  /** `live` serves for a session that the snapshot does not hold. */
  async goTo(id: string, live?: { registration: Registration; configDir: string }): Promise<void> {
    const terminal = this.model.terminals.terminalOf(id);
    if (terminal) return this.model.terminals.show(terminal);
    const listed = this.model.snapshot.sessions.find((one) => one.id === id);
    const session = live ?? listed;
    if (!session?.registration) return offer("That session has ended.", { Resume: () => this.resume(id) });
    const { registration, configDir } = session;
    const { verified, driver, job, cwd, pid } = registration;
    if (verified && driver === "background") return this.start(attachCommand(job), cwd, configDir);
    if (verified && driver === "vscode" && this.isOfThisWindow(registration)) {
      // The panel follows the user to a terminal by itself, but cannot tell whose a chat's tab is.
      this.model.select(id);
      return openInChatPanel(id);
    }
    const folder = withoutAgentWorktree(cwd);
    const canOpen = verified && !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder));
    offer(sessionLocation(registration, this.model.terminals.isUnderEditor(pid)), {
      ...(canOpen && { "Open Its Folder": () => openWindowOn(folder) }),
      ...(listed && { "Show in Panel": () => this.model.pin({ kind: "session", id }).then(showPanel) }),
    });
  }

  async resume(id: string, known?: { cwd: string; configDir: string }): Promise<void> {
    const session = this.model.snapshot.sessions.find((one) => one.id === id);
    const { cwd, configDir } = known ?? session ?? {};
    if (!cwd || !configDir) throw new Error("That session cannot be resumed: Waypoint no longer finds it.");
    // Two processes on one session would interleave its transcript.
    const registration = await this.model.reader.registrationOf(id);
    if (registration) return this.goTo(id, session ? undefined : { registration, configDir });
    const inTerminal = (): Promise<void> => this.start(resumeCommand(id), cwd, configDir, id);
    if (session?.inChatPanel && isWorkspaceFolder(cwd)) await openInChatPanel(id, { "Resume in Terminal": inTerminal });
    else await inTerminal();
  }

  dispose(): void {
    this.commands.dispose();
    this.watching.dispose();
  }

  /** A session that has been seen alive is no longer starting, so it can be resumed as soon as it ends. */
  private forgetResumed(sessions: readonly SessionSummary[]): void {
    for (const [command, { resumed }] of this.started)
      if (sessions.some(({ id, registration }) => id === resumed && registration)) this.started.delete(command);
  }

  private isOfThisWindow({ pid, cwd }: Registration): boolean {
    return this.model.terminals.isUnderExtensionHost(pid) || isWorkspaceFolder(cwd);
  }

  private async start(command: string, cwd: string, configDir: string, resumed: string | null = null): Promise<void> {
    if (!vscode.workspace.isTrusted) throw new Error("Trust this workspace first: this runs Claude Code in it.");
    if (!(await isFolder(cwd))) throw new Error(`That session cannot be opened: its folder, ${cwd}, no longer exists.`);
    const earlier = this.started.get(command);
    if (earlier && this.model.terminals.isBusy(earlier.terminal) && Date.now() - earlier.at < STARTING_MS)
      return this.model.terminals.show(earlier.terminal);
    const env = environmentFor(configDir, process.env.CLAUDE_CONFIG_DIR);
    this.started.set(command, { terminal: this.model.terminals.open(command, { cwd, env }), at: Date.now(), resumed });
  }

  private async goToNextWaiting(): Promise<void> {
    this.last = nextDestination(this.model.snapshot, this.last);
    if (this.last === undefined) tell("Nothing waits on you.");
    else if (this.last.kind === "session") await this.goTo(this.last.id);
    else await this.showCard(this.last.id);
  }

  private async showCard(key: string): Promise<void> {
    const { snapshot } = this.model;
    const wait = snapshot.waits.find((one) => one.key === key);
    if (wait) this.model.select(sessionWith(wait, snapshot) ?? key);
    await showPanel();
  }
}
