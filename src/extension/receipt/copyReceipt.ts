import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { receiptMarkdown } from "../../core/receipt/text";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands } from "../commands";
import type { Selection } from "../panel/selection";

export function registerCopyReceipt(tracker: Tracker, selection: Selection): vscode.Disposable {
  async function copyReceipt(): Promise<unknown> {
    const { plan, session } = selection.focus;
    const id = plan?.id ?? session?.id;
    if (id === undefined) return vscode.window.showInformationMessage("There is no session or plan in the panel.");
    const subject = { kind: plan ? "plan" : "session", id } as const;
    const receipt = await tracker.scanService.receipt({ subject, span: { kind: "all" } });
    await vscode.env.clipboard.writeText(receiptMarkdown(receipt));
    return vscode.window.setStatusBarMessage(`Copied the receipt of “${asLabel(receipt.title)}”`, 3000);
  }

  return registerCommands({ copyReceipt });
}
