import * as vscode from "vscode";
import { asMessage } from "../core/base/escape";
import { causeOf } from "../system/errors";

export function tell(message: string): void {
  void vscode.window.showInformationMessage(asMessage(message));
}

/** Carries out what the user asked for, and shows why if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    void vscode.window.showErrorMessage(asMessage(causeOf(error)));
  }
}

/** A message with buttons, by their labels. */
export function offer(message: string, buttons: Record<string, () => unknown>): void {
  void vscode.window
    .showInformationMessage(asMessage(message), ...Object.keys(buttons))
    .then((label) => attempt(() => label && buttons[label]?.()));
}

/** Registers each handler as the command `waypoint.<name>`. */
export function registerCommands(handlers: Record<string, (...args: never[]) => unknown>): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(handlers).map(([name, handler]) =>
      vscode.commands.registerCommand(`waypoint.${name}`, (...args) => attempt(() => handler(...(args as never[])))),
    ),
  );
}
