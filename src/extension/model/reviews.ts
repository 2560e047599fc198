import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import type { Delivery } from "../../core/queue/answers/held";
import type { CommentInDocument, ReviewComment } from "../../core/receipt/review/comment";
import { linesOf, reviewMessage } from "../../core/receipt/review/comment";
import type { Reviewable } from "../../core/receipt/review/reviewed";
import type { WindowState } from "./state";

const ON_THEIR_WAY = "These comments are on their way already.";

export const documentOf = ({ document }: ReviewComment): Thenable<vscode.TextDocument | null> =>
  vscode.workspace.openTextDocument(vscode.Uri.parse(document, true)).then(undefined, () => null);

async function withLines(comment: ReviewComment): Promise<CommentInDocument> {
  const document = await documentOf(comment);
  const isOnCode = comment.presentation === undefined;
  const current = isOnCode ? await readFile(comment.path, "utf8").then(linesOf, () => null) : null;
  return { comment, lines: document && linesOf(document.getText()), current };
}

/** Changes the user's ticks and unsent comments, which all windows share through the store. */
export class Reviews {
  private readonly sending = new Set<string>();

  constructor(private readonly model: WindowState) {}

  setReviewed(item: Reviewable, isReviewed: boolean): Promise<void> {
    return this.model.preview(this.model.write("setReviewed", item, isReviewed), (snapshot) => {
      const reviewed = new Map(snapshot.reviewed);
      if (isReviewed) reviewed.set(item.key, item);
      else reviewed.delete(item.key);
      return { ...snapshot, reviewed };
    });
  }

  save(comment: ReviewComment): Promise<void> {
    return this.model.preview(this.model.write("saveComment", comment), (snapshot) => ({
      ...snapshot,
      comments: [...snapshot.comments.filter(({ id }) => id !== comment.id), comment],
    }));
  }

  remove(comments: readonly ReviewComment[]): Promise<void> {
    const ids = comments.map(({ id }) => id);
    return this.model.preview(this.model.write("removeComments", ids), (snapshot) => ({
      ...snapshot,
      comments: snapshot.comments.filter(({ id }) => !ids.includes(id)),
    }));
  }

  /** The comments as a prompt, each with the lines that it was written on. */
  async messageOf(comments: readonly ReviewComment[]): Promise<string> {
    return reviewMessage(await Promise.all(comments.map(withLines)));
  }

  /** Removes comments that have arrived. A comment that was edited since it was sent stays. */
  removeSent(sent: readonly ReviewComment[]): Promise<void> {
    return this.remove(
      this.model.snapshot.comments.filter((kept) => sent.some(({ id, text }) => id === kept.id && text === kept.text)),
    );
  }

  /** Keeps the comments until they have arrived, and does not send them again meanwhile. */
  async send(comments: readonly ReviewComment[], deliver: () => Promise<Delivery>): Promise<Delivery> {
    if (comments.some(({ id }) => this.sending.has(id))) return { arrived: false, reason: ON_THEIR_WAY };
    for (const { id } of comments) this.sending.add(id);
    try {
      const delivery = await deliver();
      if (delivery.arrived && comments.length > 0) await this.removeSent(comments);
      return delivery;
    } finally {
      for (const { id } of comments) this.sending.delete(id);
    }
  }
}
