import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { groupsOf } from "../../core/base/groups";
import { recipientOf } from "../../core/queue/snapshot";
import { commentsOn, type ReviewComment } from "../../core/receipt/review/comment";
import { offer, registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import { documentOf } from "../model/reviews";
import { DiffDocuments, registerDiffs } from "../receipt/diffs";
import { PlanDocuments, registerRequestChanges } from "./planReview";
import { CommentThreads } from "./threads";

/** Lists and sends the comments on what the panel shows. */
function registerComments(model: Model): vscode.Disposable {
  const NONE = "There are no comments. To add one, click beside a line of a diff.";

  async function sendComments(): Promise<void> {
    const comments = commentsOn(model.snapshot.comments, model.focus);
    if (comments.length === 0) return tell(NONE);
    const recipient = (comment: ReviewComment): string => recipientOf(comment, model.snapshot);
    // A busy session must not hold up the comments for another.
    await Promise.all(
      groupsOf(comments, recipient).map((own) => own[0] && model.forms.sendComments(recipient(own[0]), own)),
    );
  }

  async function showComments(): Promise<void> {
    const items = commentsOn(model.snapshot.comments, model.focus)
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
      return offer("The code that this was written on is gone.", {
        "Delete Comment": () => model.reviews.remove([comment]),
      });
    const { start } = comment.anchor;
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(start, 0, start, 0) });
  }

  return registerCommands({ sendComments, showComments });
}

/** Diffs, and the comments on them and on plans. */
export function registerReviews(model: Model): vscode.Disposable {
  const diffs = new DiffDocuments(model);
  const plans = new PlanDocuments(model);
  return vscode.Disposable.from(
    diffs,
    plans,
    new CommentThreads(model, [diffs, plans]),
    registerDiffs(model, diffs),
    registerRequestChanges(model, plans),
    registerComments(model),
  );
}
