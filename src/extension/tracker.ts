import * as vscode from "vscode";
import { isBuildOutput, isCode } from "../core/base/fileKinds";
import { type PollInterval, pollMillisecondsOf } from "../core/pulls/schedule";
import type { FileHint } from "../tracker/git/gitQueue";
import { WorkerScanService } from "../tracker/scan/workerScanService";
import { Tracker } from "../tracker/tracker";
import { attempt, registerCommands } from "./commands";
import type { SignIn } from "./pulls/signIn";
import { currentScope, forgeHosts, onScopeChange, onSettingsChange, setting } from "./settings";

/** VS Code calls a window inactive after a short while, when its user may only be watching the agent work. */
const IDLE_AFTER_MS = 300_000;

function windowPollInterval(): () => PollInterval {
  let activeAt = Date.now();
  return () => {
    if (vscode.window.state.active) activeAt = Date.now();
    return {
      milliseconds: pollMillisecondsOf(setting("waypoint.pulls.pollSeconds")),
      idle: Date.now() - activeAt > IDLE_AFTER_MS,
    };
  };
}

export const createTracker = (workerScript: string, signIn: SignIn): Tracker =>
  new Tracker({
    openScanService: (listener) => new WorkerScanService(workerScript, currentScope(), listener),
    forges: { hosts: forgeHosts, tokens: signIn.tokens, interval: windowPollInterval() },
    now: Date.now,
  });

/** A build may change thousands of files at once. */
const HINTS_GATHERED_MS = 500;

/** Tells the tracker of changes to the workspace's code, which make a check stale whoever made them. */
function hintAtChanges(tracker: Tracker): vscode.Disposable {
  const files = new Map<string, FileHint>();
  let timer: NodeJS.Timeout | undefined;
  const send = (): void => {
    // A failure of the reader is in the panel already.
    tracker.scanService.hint([...files.values()]).catch(() => {});
    files.clear();
    timer = undefined;
  };
  const note = ({ fsPath: path }: vscode.Uri, isSavedByUser = false): void => {
    const name = vscode.workspace.asRelativePath(path);
    if (!isSavedByUser && (!isCode(name) || name.split("/").some(isBuildOutput))) return;
    files.set(path, { path, isSavedByUser: isSavedByUser || files.get(path)?.isSavedByUser === true });
    timer ??= setTimeout(send, HINTS_GATHERED_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher("**");
  return vscode.Disposable.from(
    watcher,
    ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((on) => on((uri) => note(uri))),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => note(uri, true)),
    { dispose: () => clearTimeout(timer) },
  );
}

/** Starts the tracker, and has it look again whenever something that it depends on changes. */
export function keepFresh(tracker: Tracker, signIn: SignIn): vscode.Disposable {
  const refresh = (): Promise<void> => attempt(() => tracker.refresh());
  void attempt(() => tracker.catchUp());
  return vscode.Disposable.from(
    registerCommands({ refresh }),
    hintAtChanges(tracker),
    signIn.onDidChange(refresh),
    onSettingsChange(["waypoint.hosts"], refresh),
    onScopeChange(() => attempt(() => tracker.reopen())),
  );
}
