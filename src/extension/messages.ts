import * as vscode from "vscode";
import { asMessage } from "../core/view/inert";
import { causeOf } from "../sources/failure";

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
