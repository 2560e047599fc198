import * as vscode from "vscode";
import type { FileDiff } from "../../core/changes/changedFiles";
import type { ReceiptDiff, ReceiptQuery } from "../../core/receipt/receipt";
import type { CommentTarget } from "../../core/receipt/review/comment";
import { fileLineOf, type Side, sideText } from "../../core/receipt/review/diffSides";
import { fileDiffTitle, MOST_FILES_IN_DIFF, multiDiffTitle, spanName } from "../../core/view/reviewEditors";
import { fail } from "../../system/errors";
import { registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import type { Commentable } from "../review/threads";
import { addressOf, provideReadOnlyFiles } from "./readOnlyFiles";

const SCHEME = "waypoint-diff";

/** Stored with comments and open editors, so a name here never changes. */
interface Address {
  query: ReceiptQuery;
  path: string;
  name: string;
  session: string;
  side: Side;
}

const parsed = (uri: vscode.Uri): Address => JSON.parse(uri.query);
const keyOf = ({ query, path }: Pick<Address, "query" | "path">): string => JSON.stringify([query, path]);

/** The two sides of a receipt's diffs. Each ends at the file's last change, so it holds still while it is reviewed. */
export class DiffDocuments implements Commentable, vscode.Disposable {
  private readonly files = provideReadOnlyFiles(SCHEME, async (uri) => {
    const address = parsed(uri);
    return sideText(await this.diffAt(address), address.side);
  });
  /** The diffs that were opened last, since VS Code asks for each several times. */
  private opened = new Map<string, FileDiff>();

  constructor(private readonly model: Model) {}

  /** The addresses of the sides of diffs that are about to be shown. */
  open({ subject, span }: ReceiptQuery, diffs: readonly ReceiptDiff[]): (ReceiptDiff & Record<Side, vscode.Uri>)[] {
    this.opened = new Map();
    return diffs.map(({ file, diff }) => {
      const { path, name, session, changedAt, renamedFrom } = file;
      const query = { subject, span: { ...span, until: changedAt } };
      this.opened.set(keyOf({ query, path }), diff);
      const sideAt = (side: Side, shownAs: string): vscode.Uri =>
        addressOf(SCHEME, shownAs, { query, path, name, session, side } satisfies Address);
      return { file, diff, before: sideAt("before", renamedFrom ?? name), after: sideAt("after", name) };
    });
  }

  targetOf(uri: vscode.Uri): CommentTarget | null {
    if (uri.scheme !== SCHEME) return null;
    const { query, path, name, session, side } = parsed(uri);
    return { subject: query.subject, session, path, name, isOld: side === "before" };
  }

  async fileLineOf(uri: vscode.Uri, index: number): Promise<number> {
    const address = parsed(uri);
    return fileLineOf(await this.diffAt(address), address.side, index);
  }

  dispose(): void {
    this.files.dispose();
  }

  private async diffAt(address: Address): Promise<FileDiff> {
    const known = this.opened.get(keyOf(address));
    if (known) return known;
    await this.model.untilListed(address.query.subject);
    const [found] = await this.model.reader.diffs(address.query, address.path);
    const { diff } = found ?? fail(`The changes to ${address.name} are no longer known.`);
    this.opened.set(keyOf(address), diff);
    return diff;
  }
}

/** Opens a file of a receipt in the diff editor, or all of them in the multi-file diff. */
export function registerDiffs(model: Model, documents: DiffDocuments): vscode.Disposable {
  async function reviewChanges(
    query: ReceiptQuery | null = model.queries?.inSpan ?? null,
    path: string | null = null,
  ): Promise<unknown> {
    if (query === null) return tell("There is no session to review.");
    const all = await model.reader.diffs(query, path);
    const { plans, sessions } = model.snapshot;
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
      // A missing side is given as an empty document. With many of its own stand-ins, VS Code leaves the bodies blank.
      shown.map(({ before, after }) => [after, before, after]),
    );
  }

  return registerCommands({ reviewChanges });
}
