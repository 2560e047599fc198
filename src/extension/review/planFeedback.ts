import type { Delivery } from "../../core/queue/answers/held";
import { commentsOnPlan, feedbackOf, isCommentedOn } from "../../core/queue/answers/planComments";
import { deliveryOf } from "../../core/queue/answers/protocol";
import type { Answers } from "../answers/answers";
import type { Selection } from "../panel/selection";
import type { Reviews } from "./reviews";

const OUTDATED =
  "Nothing was sent: the plan that waits for approval is not the text that you commented on. Delete those comments, or write them anew.";

export interface FeedbackParts {
  answers: Answers;
  reviews: Reviews;
  selection: Selection;
}

/** Answers a plan's dialog with what was typed on its card and the comments on its lines: with both, or not at all. */
export async function sendFeedback(parts: FeedbackParts, dialogId: string, typed: string): Promise<Delivery> {
  const { answers, reviews, selection } = parts;
  const dialog = answers.state.held.find(({ id }) => id === dialogId);
  if (dialog?.request.kind !== "approval") return deliveryOf("gone");
  const { plans, sessions } = selection.snapshot;
  const planId = sessions.find(({ id }) => id === dialog.session)?.plan ?? null;
  const plan = plans.find(({ id }) => id === planId);
  const comments = commentsOnPlan(reviews.comments, planId);
  const hasComments = comments.length > 0;
  if (hasComments && !(plan && isCommentedOn(dialog, plan, comments))) return { arrived: false, reason: OUTDATED };
  const text = [typed.trim(), hasComments && feedbackOf(comments, dialog.request.plan)].filter(Boolean).join("\n\n");
  if (text === "") return deliveryOf("empty");
  return reviews.send(comments, () => answers.answer(dialogId, { kind: "feedback", text }));
}
