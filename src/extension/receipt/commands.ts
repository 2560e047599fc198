import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { receiptMarkdown } from "../../core/receipt/text";
import { outputText } from "../../core/view/reviewEditors";
import { fail } from "../../system/errors";
import { registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import { addressOf, provideReadOnlyFiles } from "./readOnlyFiles";

const SCHEME = "waypoint-output";

/** Shows what a check printed. */
export function registerCheckOutput(model: Model): vscode.Disposable {
  async function textOf(uri: vscode.Uri): Promise<string> {
    const { session, call } = JSON.parse(uri.query) as { session: string; call: string };
    await model.untilListed({ kind: "session", id: session });
    const printed = await model.reader.output(session, call);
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

export function registerCopyReceipt(model: Model): vscode.Disposable {
  async function copyReceipt(): Promise<unknown> {
    const { queries } = model;
    if (queries === null) return tell("There is no session or plan in the panel.");
    const receipt = await model.reader.receipt(queries.whole);
    await vscode.env.clipboard.writeText(receiptMarkdown(receipt, model.snapshot.dismissedKeys));
    return vscode.window.setStatusBarMessage(`Copied the receipt of “${asLabel(receipt.title)}”`, 3000);
  }

  return registerCommands({ copyReceipt });
}
