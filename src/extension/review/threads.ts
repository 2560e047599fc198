import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { CommentTarget, ReviewComment } from "../../core/receipt/review/comment";
import { anchorAt, findAnchor, linesOf } from "../../core/receipt/review/comment";
import { fail } from "../../system/errors";
import { registerCommands } from "../commands";
import { render } from "../model/effects";
import type { Model } from "../model/model";

/** A kind of document that takes comments. */
export interface Commentable {
  /** Plain data that changes when other documents than before are of this kind. */
  readonly extent?: unknown;
  /** Null for a document of another kind. */
  targetOf(uri: vscode.Uri): CommentTarget | null;
  /** The line of the file, from 1, for a line of the document, from 0. */
  fileLineOf(uri: vscode.Uri, index: number): Promise<number>;
}

/** VS Code hands this back to the commands, with the body as the user edited it. */
interface ShownComment extends vscode.Comment {
  saved: ReviewComment;
  thread: vscode.CommentThread;
}

function isOn(comment: ReviewComment, target: CommentTarget): boolean {
  const isOfSubject = comment.subject.id === target.subject.id;
  if (comment.presentation !== undefined || target.presentation !== undefined)
    return isOfSubject && comment.presentation !== undefined && target.presentation !== undefined;
  return (
    comment.path === target.path &&
    comment.isOld === target.isOld &&
    (comment.session === target.session || isOfSubject)
  );
}

/** Where a comment's thread goes. One on a plan stays in sight when its lines change, since it would still be sent. */
function rangeIn(lines: readonly string[], comment: ReviewComment, shown?: vscode.Range): vscode.Range | null {
  // VS Code moves a thread as the user types, which tells the right one of several equal lines.
  const near = shown?.start.line ?? comment.anchor.start;
  const start = findAnchor(lines, { ...comment.anchor, start: near });
  if (start !== null) return new vscode.Range(start, 0, start + comment.anchor.count - 1, 0);
  const line = Math.min(near, lines.length - 1);
  return comment.presentation === undefined ? null : new vscode.Range(line, 0, line, 0);
}

function show(thread: vscode.CommentThread, saved: ReviewComment, mode = vscode.CommentMode.Preview): void {
  const comment: ShownComment = { saved, thread, mode, body: saved.text, author: { name: "You" }, label: "not sent" };
  thread.comments = [comment];
}

/** Shows each unsent comment as a thread, in every open version of its file that still has its lines. */
export class CommentThreads implements vscode.Disposable {
  private readonly controller = vscode.comments.createCommentController("waypoint", "Waypoint");
  private readonly subscriptions: vscode.Disposable;
  /** By comment and document. */
  private threads = new Map<string, { thread: vscode.CommentThread; text: string }>();

  constructor(
    private readonly model: Model,
    private readonly kinds: readonly Commentable[],
  ) {
    this.controller.options = { prompt: "Comment for the agent", placeHolder: "Comment for the agent" };
    const drawFor = ({ uri }: vscode.TextDocument): unknown => this.kindOf(uri) && this.draw();
    this.subscriptions = vscode.Disposable.from(
      this.controller,
      render(
        () => model.snapshot.comments,
        () => this.draw(),
      ),
      vscode.workspace.onDidOpenTextDocument(drawFor),
      vscode.workspace.onDidCloseTextDocument(drawFor),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.threads.size > 0 && drawFor(document)),
      render(
        () => kinds.map(({ extent }) => extent),
        () => this.start(),
      ),
      registerCommands({
        addComment: (reply: vscode.CommentReply) => this.add(reply),
        editComment: ({ thread, saved }: ShownComment) => show(thread, saved, vscode.CommentMode.Editing),
        cancelComment: ({ thread, saved }: ShownComment) => show(thread, saved),
        saveComment: (comment: ShownComment) => this.saveEdit(comment),
        deleteComment: ({ saved }: ShownComment) => model.reviews.remove([saved]),
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Setting the provider is what makes VS Code ask it again about the open documents. */
  private start(): void {
    this.controller.commentingRangeProvider = {
      provideCommentingRanges: ({ uri, lineCount }) =>
        this.kindOf(uri) ? [new vscode.Range(0, 0, lineCount - 1, 0)] : [],
    };
    this.draw();
  }

  private kindOf(uri: vscode.Uri): Commentable | undefined {
    return this.kinds.find((kind) => kind.targetOf(uri) !== null);
  }

  private async add({ thread, text }: vscode.CommentReply): Promise<void> {
    const { uri, range = new vscode.Range(0, 0, 0, 0) } = thread;
    const kind = this.kindOf(uri);
    const target = kind?.targetOf(uri);
    if (!kind || !target) return fail("This document no longer takes comments.");
    const lines = linesOf((await vscode.workspace.openTextDocument(uri)).getText());
    const anchor = anchorAt(lines, range.start.line, range.end.line - range.start.line + 1);
    const line = await kind.fileLineOf(uri, anchor.start);
    if (text.trim() !== "")
      await this.model.reviews.save({
        ...target,
        id: randomUUID(),
        at: Date.now(),
        text,
        document: uri.toString(),
        anchor,
        line,
      });
    // The saved comment has been given a thread of its own.
    thread.dispose();
  }

  private async saveEdit({ thread, saved, body }: ShownComment): Promise<void> {
    const text = typeof body === "string" ? body : body.value;
    if (text.trim() === "") await this.model.reviews.remove([saved]);
    else if (text === saved.text) show(thread, saved);
    else await this.model.reviews.save({ ...saved, text });
  }

  private draw(): void {
    const before = this.threads;
    this.threads = new Map();
    for (const document of vscode.workspace.textDocuments) {
      const target = this.kindOf(document.uri)?.targetOf(document.uri);
      for (const comment of this.model.snapshot.comments.filter((one) => target && isOn(one, target))) {
        const key = `${comment.id} ${document.uri}`;
        const known = before.get(key);
        const range = rangeIn(linesOf(document.getText()), comment, known?.thread.range);
        if (range === null) continue;
        const thread = known?.thread ?? this.createThread(document.uri, range);
        thread.range = range;
        // Drawing an unchanged comment again would throw away an edit in progress.
        if (known?.text !== comment.text) show(thread, comment);
        this.threads.set(key, { thread, text: comment.text });
      }
    }
    for (const [key, { thread }] of before) if (!this.threads.has(key)) thread.dispose();
  }

  private createThread(uri: vscode.Uri, range: vscode.Range): vscode.CommentThread {
    const thread = this.controller.createCommentThread(uri, range, []);
    thread.label = "Comment for the agent";
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }
}
