// Comments on a plan that waits for approval, which go to the agent as the feedback on it.

import { oneLine } from "../../base/text";
import { parsePlan } from "../../plan/parse";
import { fullName } from "../../plan/plan";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import type { ReviewComment } from "../../receipt/review/comment";
import { findAnchor, linesOf, quoteAt, rangeOf } from "../../receipt/review/comment";
import type { HeldDialog } from "./held";

const OPENING = "Please revise the plan:";

export const commentsOnPlan = (comments: readonly ReviewComment[], plan: string | null): ReviewComment[] =>
  comments.filter(({ presentation, subject }) => presentation !== undefined && subject.id === plan);

export function awaitsApproval({ id, presentations }: TrackedPlan, sessions: readonly SessionSummary[]): boolean {
  const last = presentations.at(-1);
  return (
    last?.outcome === "unanswered" &&
    sessions.some((one) => one.id === last.session && one.plan === id && one.stop?.kind === "approval")
  );
}

/** One piece of feedback, in the order of the plan, with each comment's step and lines as `text` has them. */
export function feedbackOf(comments: readonly ReviewComment[], text: string): string {
  const lines = linesOf(text);
  const { steps } = parsePlan(text);
  const parts = comments
    .map((comment) => ({ comment, start: findAnchor(lines, comment.anchor) }))
    .sort((a, b) => (a.start ?? lines.length) - (b.start ?? lines.length) || a.comment.at - b.comment.at)
    .map(({ comment, start }) => {
      const words = comment.text.trim();
      if (start === null) return `On lines that have changed since\n${words}`;
      const { count } = comment.anchor;
      const place = `${count > 1 ? "lines" : "line"} ${rangeOf(start + 1, count)}`;
      const names = steps
        .filter(({ line, endLine }) => line <= start + count && start < endLine)
        .map((step) => oneLine(fullName(step, steps)));
      const heading = names.length > 0 ? `${names.join("; ")} (${place})` : `On ${place}`;
      return [heading, ...quoteAt(lines, start, count), words].join("\n");
    });
  return [OPENING, ...parts].join("\n\n");
}

/** Whether the dialog is for the presentation that the user commented on, and has every line that they did. */
export function isCommentedOn(
  { session, request }: HeldDialog,
  { presentations }: TrackedPlan,
  comments: readonly ReviewComment[],
): boolean {
  const last = presentations.at(-1);
  if (request.kind !== "approval" || last?.outcome !== "unanswered" || last.session !== session) return false;
  const lines = linesOf(request.plan);
  return (
    comments.some(({ presentation }) => presentation === last.key) &&
    comments.every(({ anchor }) => findAnchor(lines, anchor) !== null)
  );
}

/** A terminal may change a paste's line ends and tabs. */
const asWholeLines = (text: string): string => `\n${linesOf(text).map(oneLine).filter(Boolean).join("\n")}\n`;

/** A comment that was copied is kept until the transcript shows it in the user's feedback. */
export function wasGivenAsFeedback({ presentation, text }: ReviewComment, { presentations }: TrackedPlan): boolean {
  const first = presentations.findIndex(({ key }) => key === presentation);
  const hasComment = (feedback: string): boolean =>
    feedback.includes(OPENING) && asWholeLines(feedback).includes(asWholeLines(text));
  return first !== -1 && presentations.slice(first).some(({ remark }) => hasComment(remark ?? ""));
}
