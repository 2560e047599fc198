import * as vscode from "vscode";
import type { ReceiptQuery } from "../../core/receipt/receipt";
import { fileDiffTitle, MOST_FILES_IN_DIFF, multiDiffTitle, spanName } from "../../core/view/reviewEditors";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands, tell } from "../commands";
import type { DiffDocuments } from "./diffDocuments";

/** Opens a file of a receipt in the diff editor, or all of them in the multi-file diff. */
export function registerDiffs(
  tracker: Tracker,
  documents: DiffDocuments,
  queryOnShow: () => ReceiptQuery | null,
): vscode.Disposable {
  async function reviewChanges(query = queryOnShow(), path: string | null = null): Promise<unknown> {
    if (query === null) return tell("There is no session to review.");
    const all = await tracker.scanService.diffs(query, path);
    const { plans, sessions } = tracker.snapshot;
    const plan = plans.find(({ id }) => id === query.subject.id);
    const span = spanName(query.span, plan?.steps ?? []);
    const shown = documents.open(query, all.filter(({ diff }) => diff.kind !== "nothing").slice(0, MOST_FILES_IN_DIFF));
    const [first] = shown;
    if (first === undefined) {
      const [one] = all;
      return tell(one?.diff.kind === "nothing" ? `${one.file.name}: ${one.diff.reason}` : `No changes (${span}).`);
    }
    if (path !== null)
      return vscode.commands.executeCommand("vscode.diff", first.before, first.after, fileDiffTitle(first, span));
    const title = (plan ?? sessions.find(({ id }) => id === query.subject.id))?.title ?? "Session";
    return vscode.commands.executeCommand(
      "vscode.changes",
      multiDiffTitle(title, span, shown, all.length),
      shown.map(({ file: { status }, before, after }) => [
        after,
        status === "added" ? undefined : before,
        status === "deleted" ? undefined : after,
      ]),
    );
  }

  return registerCommands({ reviewChanges });
}
