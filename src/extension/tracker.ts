import * as vscode from "vscode";
import { WorkerLookout } from "../tracker/survey/workerLookout";
import { Tracker } from "../tracker/tracker";
import { attempt, registerCommands } from "./commands";
import { currentScope, forgeHosts, onScopeChange, onSettingsChange } from "./settings";
import type { SignIn } from "./signIn";

export const createTracker = (workerScript: string, signIn: SignIn): Tracker =>
  new Tracker({
    openLookout: (listener) => new WorkerLookout(workerScript, currentScope(), listener),
    forges: { hosts: forgeHosts, token: signIn.token },
    now: Date.now,
  });

/** Starts the tracker, and has it look again whenever something that it depends on changes. */
export function keepFresh(tracker: Tracker, signIn: SignIn): vscode.Disposable {
  const refresh = (): Promise<void> => attempt(() => tracker.refresh());
  void refresh();
  return vscode.Disposable.from(
    registerCommands({ refresh }),
    signIn.onDidChange(refresh),
    onSettingsChange(["waypoint.hosts"], refresh),
    onScopeChange(() => attempt(() => tracker.reopen())),
  );
}
