import { computed } from "@preact/signals-core";
import * as vscode from "vscode";
import { promptText } from "../../agents/claude/prompt";
import type { TrackedPlan } from "../../core/progress/tracked";
import { awaitsApproval, commentsOnPlan, feedbackOf, wasGivenAsFeedback } from "../../core/queue/answers/planComments";
import type { CommentTarget, ReviewComment } from "../../core/receipt/review/comment";
import { attempt, offer, registerCommands, tell } from "../commands";
import { contextKey, watch } from "../model/effects";
import type { Model } from "../model/model";
import { keptPlanAt, openPlan, planShownAt, uriOf } from "../plans/planFiles";
import type { Commentable } from "./threads";

/** A plan takes comments while it waits for approval, and for as long as it has unsent ones. */
export class PlanDocuments implements Commentable, vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  /** A removal that fails brings its comments back, and must not be tried again without end. */
  private readonly removed = new Set<string>();
  private readonly plans = computed(() => {
    const { plans, sessions } = this.model.snapshot;
    return plans.filter((plan) => awaitsApproval(plan, sessions) || this.commentsOn(plan).length > 0);
  });

  constructor(private readonly model: Model) {
    this.subscriptions = vscode.Disposable.from(
      // VS Code's `resourcePath` is `fsPath` for a local file, and `path` for any other document.
      contextKey("waypoint.plansInReview", () =>
        this.plans.value
          .filter((plan) => plan.presentations.at(-1)?.outcome !== "approved")
          .map(uriOf)
          .flatMap(({ fsPath, path }) => [fsPath, path]),
      ),
      watch(
        () => this.plans.value.flatMap((plan) => this.commentsOn(plan).filter((one) => wasGivenAsFeedback(one, plan))),
        (given) => this.removeOnce(given),
      ),
    );
  }

  get extent(): unknown {
    return this.plans.value.map((plan) => [plan.id, plan.path, plan.onDisk, plan.presentations.at(-1)]);
  }

  planAt(uri: vscode.Uri): TrackedPlan | undefined {
    // A diff of the plan's file has the same path.
    const plan = planShownAt(uri, this.plans.value);
    return plan && uriOf(plan).scheme === uri.scheme ? plan : undefined;
  }

  targetOf(uri: vscode.Uri): CommentTarget | null {
    const plan = this.planAt(uri);
    const last = plan?.presentations.at(-1);
    if (!plan || !last?.session) return null;
    const path = plan.path ?? "the plan";
    const subject = { kind: "plan", id: plan.id } as const;
    return { subject, session: last.session, path, name: path, isOld: false, presentation: last.key };
  }

  async fileLineOf(_uri: vscode.Uri, index: number): Promise<number> {
    return index + 1;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private commentsOn({ id }: TrackedPlan): ReviewComment[] {
    return commentsOnPlan(this.model.snapshot.comments, id);
  }

  private removeOnce(comments: readonly ReviewComment[]): void {
    const due = comments.filter(({ id }) => !this.removed.has(id));
    for (const { id } of due) this.removed.add(id);
    if (due.length > 0) void attempt(() => this.model.reviews.remove(due));
  }
}

/** Answers a plan's dialog as its card does, or else copies the comments for the user to paste there. */
export function registerRequestChanges(model: Model, planDocuments: PlanDocuments): vscode.Disposable {
  const { answers, forms, navigator } = model;
  const sending = new Set<string>();

  /** A card gives the plan's id, the editor's title its document, and the palette nothing. */
  function planOf(given: unknown): TrackedPlan | undefined {
    if (typeof given === "string") return model.snapshot.plans.find(({ id }) => id === given);
    if (given) return planDocuments.planAt(given as vscode.Uri);
    const active = vscode.window.activeTextEditor?.document.uri;
    if (active && keptPlanAt(active) !== undefined) return planDocuments.planAt(active);
    return (active && planDocuments.planAt(active)) ?? model.focus.plan ?? undefined;
  }

  async function copy(plan: TrackedPlan, session: string, comments: readonly ReviewComment[]): Promise<void> {
    const document = await vscode.workspace.openTextDocument(uriOf(plan));
    await vscode.env.clipboard.writeText(promptText(feedbackOf(comments, document.getText())));
    const next = awaitsApproval(plan, model.snapshot.sessions)
      ? "Choose “Tell Claude what to change”, then paste."
      : "Paste the comments into the session's prompt.";
    tell(`Copied. ${next}`);
    await navigator.goTo(session);
  }

  async function requestChanges(given?: unknown): Promise<void> {
    const plan = planOf(given);
    const session = plan?.presentations.at(-1)?.session;
    const comments = commentsOnPlan(model.snapshot.comments, plan?.id ?? null);
    if (!plan || !session || (comments.length === 0 && !awaitsApproval(plan, model.snapshot.sessions)))
      return tell("No plan on show waits for approval.");
    const dialog = answers.state.held.find((one) => one.session === session && one.request.kind === "approval");
    if (comments.length === 0 && !(dialog && forms.hasFeedbackDraft(dialog.id))) {
      tell("There are no comments on this plan. To add one, click beside a line of it.");
      return openPlan(plan, null);
    }
    // The second half of a double click would report that the dialog has gone.
    if (sending.has(plan.id)) return;
    sending.add(plan.id);
    try {
      if (!dialog) return await copy(plan, session, comments);
      const delivery = await forms.requestChanges(dialog.id);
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
