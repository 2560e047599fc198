import * as vscode from "vscode";
import { type PollInterval, pollMillisecondsOf } from "../core/pulls/schedule";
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

/** Starts the tracker, and has it look again whenever something that it depends on changes. */
export function keepFresh(tracker: Tracker, signIn: SignIn): vscode.Disposable {
  const refresh = (): Promise<void> => attempt(() => tracker.refresh());
  void attempt(() => tracker.catchUp());
  return vscode.Disposable.from(
    registerCommands({ refresh }),
    signIn.onDidChange(refresh),
    onSettingsChange(["waypoint.hosts"], refresh),
    onScopeChange(() => attempt(() => tracker.reopen())),
  );
}
