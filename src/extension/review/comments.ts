import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { groupBy } from "../../core/base/groups";
import { age } from "../../core/base/time";
import type { SessionSummary } from "../../core/progress/summary";
import { recipientOf } from "../../core/queue/snapshot";
import { commentsOn, type ReviewComment } from "../../core/receipt/review/comment";
import { offer, registerCommands, tell } from "../commands";
import { contextKey } from "../model/effects";
import type { Model } from "../model/model";
import { documentOf } from "../model/reviews";
import { DiffDocuments, registerDiffs } from "../receipt/diffs";
import { PlanDocuments, registerRequestChanges } from "./planReview";
import { CommentThreads } from "./threads";

/** Lists unsent comments, and sends those on what the panel shows. */
function registerComments(model: Model): vscode.Disposable {
  const NONE = "There are no comments. To add one, click beside a line of a diff.";

  async function sendComments(): Promise<void> {
    const comments = commentsOn(model.snapshot.comments, model.focus);
    if (comments.length === 0) return tell(NONE);
    const recipient = (comment: ReviewComment): string => recipientOf(comment, model.snapshot);
    // A busy session must not hold up the comments for another.
    await Promise.all(
      [...groupBy(comments, recipient)].map(([session, own]) => model.forms.sendComments(session, own)),
    );
  }

  const sessionOf = (comment: ReviewComment): SessionSummary | undefined => {
    const recipient = recipientOf(comment, model.snapshot);
    return model.snapshot.sessions.find(({ id }) => id === recipient);
  };

  function pick(comments: readonly ReviewComment[]): Thenable<{ comment: ReviewComment } | undefined> {
    const items = comments
      .toSorted((a, b) => a.at - b.at)
      .map((comment) => ({
        comment,
        label: asLabel(comment.text),
        description: asLabel(`${comment.name}:${comment.line}`),
        detail: asLabel(
          `${sessionOf(comment)?.title ?? "A session that is not listed here"} · ${age(Date.now() - comment.at)}`,
        ),
      }));
    return vscode.window.showQuickPick(items, {
      placeHolder: "Go to a comment",
      matchOnDescription: true,
      matchOnDetail: true,
    });
  }

  async function goTo(comment: ReviewComment): Promise<void> {
    const document = await documentOf(comment);
    if (document === null)
      return offer(
        sessionOf(comment)
          ? "The code that this was written on is gone."
          : "This comment's session is not listed in this window.",
        {
          "Copy Comment": () => vscode.env.clipboard.writeText(`${comment.name}:${comment.line}\n${comment.text}`),
          "Delete Comment": () => model.reviews.remove([comment]),
        },
      );
    const { start } = comment.anchor;
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(start, 0, start, 0) });
  }

  async function showComments(): Promise<void> {
    const comments = commentsOn(model.snapshot.comments, model.focus);
    if (comments.length === 0) return tell(NONE);
    const picked = await pick(comments);
    if (picked) await goTo(picked.comment);
  }

  /** The panel turns to the comment's session, where it can be sent. */
  async function showAllComments(): Promise<void> {
    if (model.snapshot.comments.length === 0) return tell(NONE);
    const picked = await pick(model.snapshot.comments);
    if (!picked) return;
    const session = sessionOf(picked.comment);
    if (session) model.select(session.id);
    await goTo(picked.comment);
  }

  return registerCommands({ sendComments, showComments, showAllComments });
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
    contextKey("waypoint.hasUnsentComments", () => model.snapshot.comments.length > 0),
  );
}
