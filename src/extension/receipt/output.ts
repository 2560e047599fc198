import * as vscode from "vscode";
import { outputText } from "../../core/view/reviewEditors";
import { fail } from "../../system/errors";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands } from "../commands";
import { addressOf, provideReadOnlyFiles, untilRead } from "./readOnlyFiles";

const SCHEME = "waypoint-output";

/** Shows what a check printed. */
export function registerCheckOutput(tracker: Tracker): vscode.Disposable {
  async function textOf(uri: vscode.Uri): Promise<string> {
    const { session, call } = JSON.parse(uri.query) as { session: string; call: string };
    await untilRead(tracker);
    const printed = await tracker.scanService.output(session, call);
    return outputText(printed ?? fail("That output is gone with its transcript."));
  }

  async function showCheckOutput(session: string, call: string): Promise<void> {
    const uri = addressOf(SCHEME, "Check output.log", { session, call });
    // VS Code would wrap the reason for a failure in the whole address.
    await textOf(uri);
    await vscode.window.showTextDocument(uri);
  }

  return vscode.Disposable.from(provideReadOnlyFiles(SCHEME, textOf), registerCommands({ showCheckOutput }));
}
