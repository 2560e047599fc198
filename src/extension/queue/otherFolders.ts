import * as vscode from "vscode";
import { registerCommands } from "../commands";

/** Writes where the value in force is kept, since a workspace's value would hide a new one of the user's. */
function include(wanted: boolean): Thenable<void> {
  const settings = vscode.workspace.getConfiguration("waypoint");
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const target = settings.inspect("otherFolders")?.workspaceValue === undefined ? Global : Workspace;
  return settings.update("otherFolders", wanted, target);
}

export const registerOtherFolders = (): vscode.Disposable =>
  registerCommands({ showOtherFolders: () => include(true), hideOtherFolders: () => include(false) });
