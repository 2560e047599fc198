import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { groupsOf } from "../../core/base/groups";
import { recipientOf } from "../../core/queue/snapshot";
import {
  type CommentInDocument,
  commentsOn,
  linesOf,
  type ReviewComment,
  reviewMessage,
} from "../../core/receipt/review/comment";
import { offer, registerCommands, tell } from "../commands";
import type { Selection } from "../panel/selection";
import type { Reviews } from "./reviews";

const documentOf = ({ document }: ReviewComment): Thenable<vscode.TextDocument | null> =>
  vscode.workspace.openTextDocument(vscode.Uri.parse(document, true)).then(undefined, () => null);

async function withLines(comment: ReviewComment): Promise<CommentInDocument> {
  const document = await documentOf(comment);
  return { comment, lines: document && linesOf(document.getText()) };
}

export const commentsMessage = async (comments: readonly ReviewComment[]): Promise<string> =>
  reviewMessage(await Promise.all(comments.map(withLines)));

/** Lists and sends the comments on what the panel shows. */
export function registerComments(
  reviews: Reviews,
  selection: Selection,
  deliver: (session: string, comments: readonly ReviewComment[]) => Promise<void>,
): vscode.Disposable {
  const NONE = "There are no comments. To add one, click beside a line of a diff.";

  async function sendComments(): Promise<void> {
    const comments = commentsOn(reviews.comments, selection.focus);
    if (comments.length === 0) return tell(NONE);
    const recipient = (comment: ReviewComment): string => recipientOf(comment, selection.snapshot);
    // A busy session must not hold up the comments for another.
    await Promise.all(groupsOf(comments, recipient).map((own) => own[0] && deliver(recipient(own[0]), own)));
  }

  async function showComments(): Promise<void> {
    const items = commentsOn(reviews.comments, selection.focus)
      .toSorted((a, b) => a.at - b.at)
      .map((comment) => ({
        comment,
        label: asLabel(comment.text),
        description: asLabel(`${comment.name}:${comment.line}`),
      }));
    if (items.length === 0) return tell(NONE);
    const { comment } = (await vscode.window.showQuickPick(items, { placeHolder: "Go to a comment" })) ?? {};
    if (comment === undefined) return;
    const document = await documentOf(comment);
    if (document === null)
      return offer("The code that this was written on is gone.", { "Delete Comment": () => reviews.remove([comment]) });
    const { start } = comment.anchor;
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(start, 0, start, 0) });
  }

  return registerCommands({ sendComments, showComments });
}
