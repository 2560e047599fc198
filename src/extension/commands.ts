import * as vscode from "vscode";
import { attempt } from "./messages";

/** Registers each handler as the command `waypoint.<name>`. */
export function registerCommands(handlers: Record<string, (...args: never[]) => unknown>): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(handlers).map(([name, handler]) =>
      vscode.commands.registerCommand(`waypoint.${name}`, (...args) => attempt(() => handler(...(args as never[])))),
    ),
  );
}
