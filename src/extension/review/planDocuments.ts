import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { TrackedPlan } from "../../core/progress/tracked";
import { awaitsApproval, commentsOnPlan, wasGivenAsFeedback } from "../../core/queue/answers/planComments";
import type { CommentTarget, ReviewComment } from "../../core/receipt/review/comment";
import { attempt } from "../commands";
import type { Selection } from "../panel/selection";
import { planShownAt, uriOf } from "../plans/planFiles";
import type { Reviews } from "./reviews";
import type { Commentable } from "./threads";

/** A plan takes comments while it waits for approval, and for as long as it has unsent ones. */
export class PlanDocuments implements Commentable, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private plans: TrackedPlan[] = [];
  private announced: unknown;

  constructor(
    private readonly selection: Selection,
    private readonly reviews: Reviews,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      selection.onDidChange(() => this.update()),
      reviews.onDidChange(() => this.update()),
    );
    this.update();
  }

  planAt(uri: vscode.Uri): TrackedPlan | undefined {
    // A diff of the plan's file has the same path.
    const plan = planShownAt(uri, this.plans);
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

  private update(): void {
    const { plans, sessions } = this.selection.snapshot;
    const commentsOf = ({ id }: TrackedPlan): ReviewComment[] => commentsOnPlan(this.reviews.comments, id);
    this.plans = plans.filter((plan) => awaitsApproval(plan, sessions) || commentsOf(plan).length > 0);
    this.announce();
    const given = this.plans.flatMap((plan) => commentsOf(plan).filter((one) => wasGivenAsFeedback(one, plan)));
    if (given.length > 0) void attempt(() => this.reviews.remove(given));
  }

  private announce(): void {
    const state = this.plans.map((plan) => [plan.id, plan.path, plan.onDisk, plan.presentations.at(-1)]);
    if (isDeepStrictEqual(state, this.announced)) return;
    this.announced = state;
    // VS Code's `resourcePath` is the one for a local file, and the other for any other document.
    const paths = this.plans
      .filter((plan) => plan.presentations.at(-1)?.outcome !== "approved")
      .map(uriOf)
      .flatMap(({ fsPath, path }) => [fsPath, path]);
    void vscode.commands.executeCommand("setContext", "waypoint.plansInReview", paths);
    this.changed.fire();
  }
}
