import * as vscode from "vscode";
import { installationIn } from "../../agents/claude/companionInstall";
import type { Delivery } from "../../core/queue/answers/held";
import type { ReviewComment } from "../../core/receipt/review/comment";
import type { AttemptOutcome } from "../../core/view/forms";
import type { Intent } from "../../core/view/intent";
import type { Answering } from "../../core/view/panel/answering";
import { causeOf } from "../../system/errors";
import type { Answers } from "../answers/answers";
import { attempt, offer, tell } from "../commands";
import { INSTALL_BUTTON } from "../companion/install";
import { commentsMessage } from "../review/comments";
import { sendFeedback } from "../review/planFeedback";
import type { Reviews } from "../review/reviews";
import type { PasteInto } from "../sessions/paste";
import { configDir, setting } from "../settings";
import type { Selection } from "./selection";

const OFFERED_ON = "answersOfferedOn";
/** The key of no card. */
const SETTLED = "";
const KEPT_OUTCOMES = 20;

const NOT_PASTED = "Nothing was sent: that session takes no reply now, and nothing could be pasted into it.";
const COMMENTS_CHANGED = "Nothing was sent: some of these comments are gone. Choose Send to agent again.";

type IntentOf<Kind> = Extract<Intent, { kind: Kind }>;

/** Carries what the user submits in the panel's forms, and keeps how each attempt ended for the page. */
export class PanelAnswers implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscription: vscode.Disposable;
  private readonly feedbackDrafts = new Map<string, IntentOf<"draftFeedback">>();
  private outcomes: AttemptOutcome[] = [];

  constructor(
    private readonly answers: Answers,
    private readonly pasteInto: PasteInto,
    private readonly reviews: Reviews,
    private readonly memory: vscode.Memento,
    private readonly selection: Selection,
  ) {
    this.subscription = answers.onDidChange(() => this.changed.fire());
  }

  get state(): Answering {
    const { state } = this.answers;
    // Where it cannot work it is not offered, and only a user who asked for it is told why.
    if (state.availability !== "off" && !setting("waypoint.answers.enabled"))
      return { ...state, availability: "off", offeredOn: SETTLED, outcomes: this.outcomes };
    return { ...state, offeredOn: this.memory.get(OFFERED_ON, null), outcomes: this.outcomes };
  }

  answer({ attempt, dialog, answer }: IntentOf<"answer">): Promise<Delivery> {
    if (answer.kind !== "feedback") return this.record(attempt, this.answers.answer(dialog, answer));
    this.draftFeedback({ kind: "draftFeedback", attempt, dialog, text: answer.text });
    return this.record(attempt, this.sendFeedback(dialog, answer.text));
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
    return draft ? this.record(draft.attempt, this.sendFeedback(dialog, draft.text)) : this.sendFeedback(dialog, "");
  }

  reply(intent: IntentOf<"reply">): Promise<Delivery> {
    return this.record(intent.attempt, this.send(intent));
  }

  /** For a command, which has no form to show a failure in. */
  async sendComments(session: string, comments: readonly ReviewComment[]): Promise<void> {
    const delivery = await this.deliverWith(comments, session, "");
    // A paste has told why already.
    if (!delivery.arrived && delivery.reason !== NOT_PASTED) tell(`${delivery.reason} Your comments are kept.`);
  }

  async seeOffer(key: string): Promise<void> {
    if (this.state.offeredOn === null) await this.memory.update(OFFERED_ON, key);
  }

  async settleOffer(isAccepted: boolean): Promise<void> {
    await this.memory.update(OFFERED_ON, SETTLED);
    this.changed.fire();
    if (!isAccepted) return;
    await vscode.workspace
      .getConfiguration()
      .update("waypoint.answers.enabled", true, vscode.ConfigurationTarget.Global);
    if (installationIn(configDir()).state === "absent")
      offer("Answering from the panel is on, and needs the companion.", INSTALL_BUTTON);
  }

  dispose(): void {
    this.subscription.dispose();
    this.changed.dispose();
  }

  private async send({ session, text, comments: ids }: IntentOf<"reply">): Promise<Delivery> {
    const comments = this.reviews.comments.filter(({ id }) => ids.includes(id));
    if (comments.length < ids.length) return { arrived: false, reason: COMMENTS_CHANGED };
    return this.deliverWith(comments, session, text);
  }

  private sendFeedback(dialog: string, typed: string): Promise<Delivery> {
    return sendFeedback({ answers: this.answers, reviews: this.reviews, selection: this.selection }, dialog, typed);
  }

  /** A send that failed is not pasted as well, since it may have arrived. */
  private async deliverWith(comments: readonly ReviewComment[], session: string, text: string): Promise<Delivery> {
    const hasComments = comments.length > 0;
    const prompt = [text, hasComments && (await commentsMessage(comments))].filter(Boolean).join("\n\n");
    if (this.answers.state.reachable.includes(session))
      return this.reviews.send(comments, () => this.answers.send(session, prompt));
    // A paste can be dropped or deleted, so its comments stay, and can be pasted again, until the user sends it.
    const onSent = hasComments ? (): unknown => attempt(() => this.reviews.removeSent(comments)) : undefined;
    return (await this.pasteInto(session, prompt, onSent)) ? { arrived: true } : { arrived: false, reason: NOT_PASTED };
  }

  private async record(attempt: string, sending: Promise<Delivery>): Promise<Delivery> {
    this.show({ attempt, problem: null, isPending: true });
    const delivery = await sending.catch((error): Delivery => ({ arrived: false, reason: causeOf(error) }));
    this.show({ attempt, problem: delivery.arrived ? null : delivery.reason });
    return delivery;
  }

  private show(outcome: AttemptOutcome): void {
    const others = this.outcomes.filter(({ attempt }) => attempt !== outcome.attempt);
    this.outcomes = [...others, outcome].slice(-KEPT_OUTCOMES);
    this.changed.fire();
  }
}
