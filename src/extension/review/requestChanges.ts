import * as vscode from "vscode";
import { promptText } from "../../agents/claude/prompt";
import type { TrackedPlan } from "../../core/progress/tracked";
import type { ReviewComment } from "../../core/review/comment";
import { awaitsApproval, commentsOnPlan, feedbackOf, isCommentedOn } from "../../core/review/planComments";
import { plural } from "../../core/text";
import type { Answers } from "../answers/answers";
import { offer, registerCommands, tell } from "../commands";
import type { Selection } from "../panel/selection";
import { openPlan, uriOf } from "../plans/planFiles";
import type { SessionNavigator } from "../sessions/navigator";
import type { PlanDocuments } from "./planDocuments";
import type { Reviews } from "./reviews";

interface Parts {
  reviews: Reviews;
  selection: Selection;
  planDocuments: PlanDocuments;
  answers: Answers;
  navigator: SessionNavigator;
}

/** Sends the comments on a plan as the answer to its dialog, or else copies them for the user to paste there. */
export function registerRequestChanges(parts: Parts): vscode.Disposable {
  const { reviews, selection, planDocuments, answers, navigator } = parts;
  const sending = new Set<string>();

  /** A card gives the plan's id, the editor's title its document, and the palette nothing. */
  function planOf(given: unknown): TrackedPlan | undefined {
    if (typeof given === "string") return selection.snapshot.plans.find(({ id }) => id === given);
    if (given) return planDocuments.planAt(given as vscode.Uri);
    const active = vscode.window.activeTextEditor?.document.uri;
    return (active && planDocuments.planAt(active)) ?? selection.focus.plan ?? undefined;
  }

  async function copy(plan: TrackedPlan, session: string, comments: readonly ReviewComment[]): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uriOf(plan));
    await vscode.env.clipboard.writeText(promptText(feedbackOf(comments, document.getText())));
    const next = awaitsApproval(plan, selection.snapshot.sessions)
      ? "Choose “Tell Claude what to change”, then paste."
      : "Paste the comments into the session's prompt.";
    tell(`Copied. ${next}`);
    await navigator.goTo(session);
  }

  async function send(plan: TrackedPlan, session: string, comments: readonly ReviewComment[]): Promise<void> {
    const dialog = answers.state.held.find((one) => one.session === session);
    if (dialog?.request.kind !== "approval") return copy(plan, session, comments);
    const refuse = (reason: string): void =>
      offer(`${reason} Your comments are kept.`, { "Copy Comments": () => copy(plan, session, comments) });
    if (!isCommentedOn(dialog, plan, comments))
      return refuse("Nothing was sent: the plan that waits for approval is not the text that you commented on.");
    const text = feedbackOf(comments, dialog.request.plan);
    const delivery = await answers.answer(dialog.id, { kind: "feedback", text });
    if (!delivery.arrived) return refuse(delivery.reason);
    reviews.remove(comments);
    vscode.window.setStatusBarMessage(`Sent ${plural(comments.length, "comment")} as feedback`, 3000);
  }

  async function requestChanges(given?: unknown): Promise<void> {
    const plan = planOf(given);
    const session = plan?.presentations.at(-1)?.session;
    const comments = commentsOnPlan(reviews.comments, plan?.id ?? null);
    if (!plan || !session || (comments.length === 0 && !awaitsApproval(plan, selection.snapshot.sessions)))
      return tell("No plan on show waits for approval.");
    if (comments.length === 0) {
      tell("There are no comments on this plan. To add one, click beside a line of it.");
      return openPlan(plan, null);
    }
    // The second half of a double click would report that the dialog has gone.
    if (sending.has(plan.id)) return;
    sending.add(plan.id);
    await send(plan, session, comments).finally(() => sending.delete(plan.id));
  }

  return registerCommands({ requestChanges });
}
