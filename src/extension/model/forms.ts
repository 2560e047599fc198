import { signal } from "@preact/signals-core";
import * as vscode from "vscode";
import { installationIn } from "../../agents/claude/companionInstall";
import type { Delivery } from "../../core/queue/answers/held";
import { commentsOnPlan, feedbackOf, isCommentedOn } from "../../core/queue/answers/planComments";
import { deliveryOf } from "../../core/queue/answers/protocol";
import type { ReviewComment } from "../../core/receipt/review/comment";
import type { AttemptOutcome } from "../../core/view/forms";
import type { Intent } from "../../core/view/intent";
import type { Answering } from "../../core/view/panel/answering";
import { causeOf } from "../../system/errors";
import { attempt, INSTALL_BUTTON, offer, tell } from "../commands";
import type { PasteInto } from "../sessions/paste";
import { configDir, setting } from "../settings";
import type { Answers } from "./answers";
import type { Reviews } from "./reviews";
import type { WindowState } from "./state";

const OUTDATED =
  "Nothing was sent: the plan that waits for approval is not the text that you commented on. Delete those comments, or write them anew.";

/** Answers a plan's dialog with what was typed on its card and the comments on its lines: with both, or not at all. */
async function sendFeedback(model: Parts, dialogId: string, typed: string): Promise<Delivery> {
  const { answers, reviews } = model;
  const dialog = answers.state.held.find(({ id }) => id === dialogId);
  if (dialog?.request.kind !== "approval") return deliveryOf("gone");
  const { plans, sessions } = model.snapshot;
  const planId = sessions.find(({ id }) => id === dialog.session)?.plan ?? null;
  const plan = plans.find(({ id }) => id === planId);
  const comments = commentsOnPlan(model.snapshot.comments, planId);
  const hasComments = comments.length > 0;
  if (hasComments && !(plan && isCommentedOn(dialog, plan, comments))) return { arrived: false, reason: OUTDATED };
  const text = [typed.trim(), hasComments && feedbackOf(comments, dialog.request.plan)].filter(Boolean).join("\n\n");
  if (text === "") return deliveryOf("empty");
  return reviews.send(comments, () => answers.answer(dialogId, { kind: "feedback", text }));
}

const OFFERED_ON = "answersOfferedOn";
/** The key of no card. */
const SETTLED = "";
const KEPT_OUTCOMES = 20;

const NOT_PASTED = "Nothing was sent: that session takes no reply now, and nothing could be pasted into it.";
const COMMENTS_CHANGED = "Nothing was sent: some of these comments are gone. Choose Send to agent again.";

type Parts = WindowState & { answers: Answers; reviews: Reviews; pasteInto: PasteInto };
type IntentOf<Kind> = Extract<Intent, { kind: Kind }>;

/** Carries what the user submits in the panel's forms, and keeps how each attempt ended for the page. */
export class Forms {
  private readonly feedbackDrafts = new Map<string, IntentOf<"draftFeedback">>();
  private readonly outcomes = signal<AttemptOutcome[]>([]);
  private readonly isOfferSettled = signal(false);

  constructor(
    private readonly model: Parts,
    private readonly memory: vscode.Memento,
  ) {}

  get state(): Answering {
    const { state } = this.model.answers;
    const outcomes = this.outcomes.value;
    // Where it cannot work it is not offered, and only a user who asked for it is told why.
    if (state.availability !== "off" && !setting("waypoint.answers.enabled"))
      return { ...state, availability: "off", offeredOn: SETTLED, outcomes };
    return { ...state, offeredOn: this.isOfferSettled.value ? SETTLED : this.memory.get(OFFERED_ON, null), outcomes };
  }

  answer({ attempt, dialog, answer }: IntentOf<"answer">): Promise<Delivery> {
    if (answer.kind !== "feedback") return this.record(attempt, this.model.answers.answer(dialog, answer));
    this.draftFeedback({ kind: "draftFeedback", attempt, dialog, text: answer.text });
    return this.record(attempt, sendFeedback(this.model, dialog, answer.text));
  }

  draftFeedback(draft: IntentOf<"draftFeedback">): void {
    if (draft.text.trim() === "") this.feedbackDrafts.delete(draft.dialog);
    else this.feedbackDrafts.set(draft.dialog, draft);
  }

  hasFeedbackDraft(dialog: string): boolean {
    return this.feedbackDrafts.has(dialog);
  }

  /** Does for a command what the card's button does. */
  requestChanges(dialog: string): Promise<Delivery> {
    const draft = this.feedbackDrafts.get(dialog);
    return draft
      ? this.record(draft.attempt, sendFeedback(this.model, dialog, draft.text))
      : sendFeedback(this.model, dialog, "");
  }

  reply(intent: IntentOf<"reply">): Promise<Delivery> {
    return this.record(intent.attempt, this.send(intent));
  }

  /** A command has no form to show a failure in, so a notification tells of it. */
  async sendComments(session: string, comments: readonly ReviewComment[]): Promise<void> {
    const delivery = await this.deliverWith(comments, session, "");
    // A paste has told why already.
    if (!delivery.arrived && delivery.reason !== NOT_PASTED) tell(`${delivery.reason} Your comments are kept.`);
  }

  async seeOffer(key: string): Promise<void> {
    if (this.state.offeredOn === null) await this.memory.update(OFFERED_ON, key);
  }

  async settleOffer(isAccepted: boolean): Promise<void> {
    this.isOfferSettled.value = true;
    await this.memory.update(OFFERED_ON, SETTLED);
    if (!isAccepted) return;
    await vscode.workspace
      .getConfiguration()
      .update("waypoint.answers.enabled", true, vscode.ConfigurationTarget.Global);
    if (installationIn(configDir()).state === "absent")
      offer("Answering from the panel is on, and needs the companion.", INSTALL_BUTTON);
  }

  private async send({ session, text, comments: ids }: IntentOf<"reply">): Promise<Delivery> {
    const comments = this.model.snapshot.comments.filter(({ id }) => ids.includes(id));
    if (comments.length < ids.length) return { arrived: false, reason: COMMENTS_CHANGED };
    return this.deliverWith(comments, session, text);
  }

  /** A send that failed is not pasted as well, since it may have arrived. */
  private async deliverWith(comments: readonly ReviewComment[], session: string, text: string): Promise<Delivery> {
    const hasComments = comments.length > 0;
    const prompt = [text, hasComments && (await this.model.reviews.messageOf(comments))].filter(Boolean).join("\n\n");
    if (this.model.answers.state.reachable.includes(session))
      return this.model.reviews.send(comments, () => this.model.answers.send(session, prompt));
    // A paste can be dropped or deleted, so its comments stay, and can be pasted again, until the user sends it.
    const onSent = hasComments ? (): unknown => attempt(() => this.model.reviews.removeSent(comments)) : undefined;
    return (await this.model.pasteInto(session, prompt, onSent))
      ? { arrived: true }
      : { arrived: false, reason: NOT_PASTED };
  }

  private async record(attempt: string, sending: Promise<Delivery>): Promise<Delivery> {
    this.show({ attempt, problem: null, isPending: true });
    const delivery = await sending.catch((error): Delivery => ({ arrived: false, reason: causeOf(error) }));
    this.show({ attempt, problem: delivery.arrived ? null : delivery.reason });
    return delivery;
  }

  private show(outcome: AttemptOutcome): void {
    const others = this.outcomes.peek().filter(({ attempt }) => attempt !== outcome.attempt);
    this.outcomes.value = [...others, outcome].slice(-KEPT_OUTCOMES);
  }
}
