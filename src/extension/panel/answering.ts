import * as vscode from "vscode";
import { installationIn } from "../../agents/claude/companionInstall";
import type { Delivery } from "../../core/answers/held";
import type { Answering } from "../../core/view/answering";
import type { AttemptOutcome } from "../../core/view/forms";
import type { Intent } from "../../core/view/intent";
import { causeOf } from "../../system/errors";
import type { Answers } from "../answers/answers";
import { offer, tell } from "../commands";
import { INSTALL_BUTTON } from "../companion/install";
import { commentsMessage } from "../review/comments";
import type { Reviews } from "../review/reviews";
import type { PasteInto } from "../sessions/paste";
import { configDir, setting } from "../settings";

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
  private outcomes: AttemptOutcome[] = [];

  constructor(
    private readonly answers: Answers,
    private readonly pasteInto: PasteInto,
    private readonly reviews: Reviews,
    private readonly memory: vscode.Memento,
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

  answer({ attempt, dialog, answer }: IntentOf<"answer">): Promise<void> {
    return this.record(attempt, this.answers.answer(dialog, answer));
  }

  reply(intent: IntentOf<"reply">): Promise<void> {
    return this.record(intent.attempt, this.send(intent));
  }

  /** For a command, which has no form to show a failure in. */
  async sendOrPaste(session: string, prompt: string): Promise<boolean> {
    const delivery = await this.deliver(session, prompt);
    // A paste has told why already.
    if (!delivery.arrived && delivery.reason !== NOT_PASTED) tell(delivery.reason);
    return delivery.arrived;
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
    const prompt = [text, ids.length > 0 && (await commentsMessage(comments))].filter(Boolean).join("\n\n");
    const delivery = await this.deliver(session, prompt);
    if (delivery.arrived && ids.length > 0) this.reviews.remove(comments);
    return delivery;
  }

  /** A send that failed is not pasted as well, since it may have arrived. */
  private async deliver(session: string, prompt: string): Promise<Delivery> {
    if (this.answers.state.reachable.includes(session)) return this.answers.send(session, prompt);
    return (await this.pasteInto(session, prompt)) ? { arrived: true } : { arrived: false, reason: NOT_PASTED };
  }

  private async record(attempt: string, delivery: Promise<Delivery>): Promise<void> {
    const problem = await delivery.then((ended) => (ended.arrived ? null : ended.reason), causeOf);
    this.outcomes = [...this.outcomes, { attempt, problem }].slice(-KEPT_OUTCOMES);
    this.changed.fire();
  }
}
