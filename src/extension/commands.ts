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

/** The offers that come unasked, each once in all. A window shows one at most, and the next waits for a later start. */
export class FirstOffers {
  private hasOffered = false;

  constructor(private readonly state: vscode.Memento) {}

  isDue(key: string): boolean {
    return !this.hasOffered && !this.state.get(key);
  }

  show(key: string, message: string, buttons: Record<string, () => unknown>): void {
    if (!this.isDue(key)) return;
    this.hasOffered = true;
    void this.settle(key);
    offer(message, buttons);
  }

  /** The user needs no such offer any more. */
  async settle(key: string): Promise<void> {
    await this.state.update(key, true);
  }
}

export const PANEL_ID = "waypoint.panel";

export const showPanel = (): Thenable<unknown> => vscode.commands.executeCommand(`${PANEL_ID}.focus`);

export const INSTALL_BUTTON = {
  "Install Companion": (): unknown => vscode.commands.executeCommand("waypoint.installCompanion"),
};
