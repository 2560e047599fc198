import { oneLine, plural } from "../../base/text";
import type { TrackedPlan, TrackedStep } from "../../progress/tracked";
import { awaitsApproval, commentsOnPlan } from "../../queue/answers/planComments";
import type { Snapshot } from "../../queue/snapshot";
import { recipientOf } from "../../queue/snapshot";
import type { Wait } from "../../queue/waits";
import type { Receipt } from "../../receipt/receipt";
import { commentsOn, type ReviewComment } from "../../receipt/review/comment";
import {
  isReviewed,
  type Reviewable,
  type Reviewed,
  reviewableFile,
  reviewableStep,
  tickFor,
} from "../../receipt/review/reviewed";
import type { Focus } from "../focus";
import { command } from "../links";
import type { ReviewView, Tick, WaitCard } from "../viewModel";
import type { PanelReceipts } from "./spans";

export interface ReviewState {
  reviewed: Reviewed;
  comments: readonly ReviewComment[];
}

export const NO_REVIEW: ReviewState = { reviewed: new Map(), comments: [] };

export function tickOf(item: Reviewable, reviewed: Reviewed): Tick {
  const checked = isReviewed(reviewed, item);
  return { checked, toggle: { kind: "setReviewed", item: tickFor(reviewed, item), isReviewed: !checked } };
}

/** Null for a step that changed no file. The receipt is that of the whole plan. */
export function stepToReview(step: TrackedStep, receipt: Receipt | null): Reviewable | null {
  const files = receipt?.steps.find(({ line }) => line === step.line)?.files;
  return receipt && files ? reviewableStep(receipt.query.subject.id, step.id, files) : null;
}

function progressOf(plan: TrackedPlan | null, receipts: PanelReceipts | null, reviewed: Reviewed): string {
  const share = (items: readonly Reviewable[], noun: string): string[] => {
    const done = items.filter((item) => isReviewed(reviewed, item)).length;
    return done === 0 ? [] : [`${done} of ${plural(items.length, noun)}`];
  };
  const steps = plan?.steps.flatMap((step) => stepToReview(step, receipts?.whole ?? null) ?? []) ?? [];
  return [...share(steps, "step"), ...share(receipts?.inSpan?.files.map(reviewableFile) ?? [], "file")].join(" · ");
}

function commentsRow(comments: readonly ReviewComment[], snapshot: Snapshot): ReviewView["comments"] {
  if (comments.length === 0) return null;
  const ids = new Set(comments.map((comment) => recipientOf(comment, snapshot)));
  const recipients = snapshot.sessions.filter(({ id }) => ids.has(id));
  const ended = recipients.every(({ registration }) => registration === null) ? recipients[0] : undefined;
  const titles = recipients.map(({ title }) => `“${oneLine(title)}”`).join(" and ");
  const isCopied = recipients.some(({ registration }) => registration?.driver === "vscode");
  return {
    ids: comments.map(({ id }) => id),
    recipient: ids.size === 1 ? (recipients[0]?.id ?? null) : null,
    label: plural(comments.length, "comment"),
    show: { kind: "command", name: "showComments" },
    send: ended
      ? { label: "Resume to send", hint: `${titles} has ended`, intent: { kind: "resume", session: ended.id } }
      : {
          label: "Send to agent",
          hint: `${isCopied ? "Copies them for" : "Pastes them into"} the prompt of ${titles || "their session"}, for you to send`,
          intent: { kind: "command", name: "sendComments" },
        },
  };
}

/** An approval's card leads with sending the comments on its plan. */
export function withPlanComments(card: WaitCard, wait: Wait, { comments }: ReviewState): WaitCard {
  const count = commentsOnPlan(comments, wait.plan).length;
  if (wait.kind !== "approval" || wait.plan === null || count === 0) return card;
  const request = command(`Request changes (${plural(count, "comment")})`, "requestChanges", wait.plan);
  return { ...card, actions: [request, ...card.actions] };
}

/** Null until the user has ticked or commented on something. */
export function reviewView(
  { reviewed, comments: all }: ReviewState,
  snapshot: Snapshot,
  focus: Focus,
  receipts: PanelReceipts | null,
): ReviewView | null {
  const progress = reviewed.size === 0 ? "" : progressOf(focus.plan, receipts, reviewed);
  const onCard = focus.plan && awaitsApproval(focus.plan, snapshot.sessions) ? commentsOnPlan(all, focus.plan.id) : [];
  const comments = commentsRow(
    commentsOn(all, focus).filter((one) => !onCard.includes(one)),
    snapshot,
  );
  return progress === "" && comments === null ? null : { progress, comments };
}
