import * as vscode from "vscode";
import { promptText } from "../../agents/claude/prompt";
import type { TrackedPlan } from "../../core/progress/tracked";
import { awaitsApproval, commentsOnPlan, feedbackOf } from "../../core/queue/answers/planComments";
import type { ReviewComment } from "../../core/receipt/review/comment";
import type { Answers } from "../answers/answers";
import { offer, registerCommands, tell } from "../commands";
import type { PanelAnswers } from "../panel/answering";
import type { Selection } from "../panel/selection";
import { keptPlanAt, openPlan, uriOf } from "../plans/planFiles";
import type { SessionNavigator } from "../sessions/navigator";
import type { PlanDocuments } from "./planDocuments";
import type { Reviews } from "./reviews";

interface Parts {
  reviews: Reviews;
  selection: Selection;
  planDocuments: PlanDocuments;
  answers: Answers;
  panelAnswers: PanelAnswers;
  navigator: SessionNavigator;
}

/** Answers a plan's dialog as its card does, or else copies the comments for the user to paste there. */
export function registerRequestChanges(parts: Parts): vscode.Disposable {
  const { reviews, selection, planDocuments, answers, panelAnswers, navigator } = parts;
  const sending = new Set<string>();

  /** A card gives the plan's id, the editor's title its document, and the palette nothing. */
  function planOf(given: unknown): TrackedPlan | undefined {
    if (typeof given === "string") return selection.snapshot.plans.find(({ id }) => id === given);
    if (given) return planDocuments.planAt(given as vscode.Uri);
    const active = vscode.window.activeTextEditor?.document.uri;
    if (active && keptPlanAt(active) !== undefined) return planDocuments.planAt(active);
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

  async function requestChanges(given?: unknown): Promise<void> {
    const plan = planOf(given);
    const session = plan?.presentations.at(-1)?.session;
    const comments = commentsOnPlan(reviews.comments, plan?.id ?? null);
    if (!plan || !session || (comments.length === 0 && !awaitsApproval(plan, selection.snapshot.sessions)))
      return tell("No plan on show waits for approval.");
    const dialog = answers.state.held.find((one) => one.session === session && one.request.kind === "approval");
    if (comments.length === 0 && !(dialog && panelAnswers.hasFeedbackDraft(dialog.id))) {
      tell("There are no comments on this plan. To add one, click beside a line of it.");
      return openPlan(plan, null);
    }
    // The second half of a double click would report that the dialog has gone.
    if (sending.has(plan.id)) return;
    sending.add(plan.id);
    try {
      if (!dialog) return await copy(plan, session, comments);
      const delivery = await panelAnswers.requestChanges(dialog.id);
      if (delivery.arrived) vscode.window.setStatusBarMessage("Requested changes", 3000);
      else if (comments.length === 0) tell(delivery.reason);
      else
        offer(`${delivery.reason} Your comments are kept.`, { "Copy Comments": () => copy(plan, session, comments) });
    } finally {
      sending.delete(plan.id);
    }
  }

  return registerCommands({ requestChanges });
}
