import { abbreviateHome } from "../../base/paths";
import { clip, oneLine } from "../../base/text";
import type { TrackedPlan } from "../../progress/tracked";
import { pullKey } from "../../pulls/reference";
import { isOver } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { needsYou } from "../../queue/waits";
import { type Focus, pullsOnShow } from "../focus";
import type { PanelView, SummaryCard } from "../viewModel";
import { activityOf } from "./activity";
import { changesView, showsWork } from "./changeRows";
import { checkRows } from "./checkRows";
import { emptyState } from "./emptyState";
import { findingRows } from "./findingRows";
import { planHeadline, sessionHeadline } from "./headline";
import { offerRows, pollProblems, pullRows } from "./pullRows";
import { NO_REVIEW, type ReviewState, reviewView, withPlanComments } from "./reviewRows";
import { otherSessionRows } from "./sessionRows";
import type { PanelReceipts } from "./spans";
import { stepRows, taskRows } from "./steps";
import { summaryOf } from "./summary";
import { repeats, verificationView } from "./verificationRows";
import { waitCard } from "./waitCards";

export interface PanelOptions {
  layout: PanelView["layout"];
  /** Shown as `~` in paths. */
  home: string;
  /** What changed while the user was away. */
  awaySummary?: SummaryCard | null;
  /** `waypoint status` reads none. */
  receipts?: PanelReceipts | null;
  review?: ReviewState;
}

function planProblems({ problem, presentations }: TrackedPlan): string[] {
  const { outcome, remark } = presentations.at(-1) ?? {};
  const denial =
    outcome?.startsWith("denied") && `The plan was ${outcome}, not by you: ${clip(oneLine(remark ?? ""), 300)}`;
  return [problem, denial].flatMap((sentence) => sentence || []);
}

export const readingNotice = ({ search }: Snapshot): string | null =>
  search === null || search.reading === null ? null : `Reading earlier sessions… ${search.reading}%`;

/** A session without a plan is served by its receipt, so advice on plans shows only once that is known to be empty. */
function isServedByReceipt({ plan, session }: Focus, receipts: PanelReceipts | null): boolean {
  if (receipts === null || plan !== null || session?.planning) return false;
  const { whole, problem } = receipts;
  return whole === null ? problem === null : showsWork(whole) || whole.checks.length > 0;
}

export function panelView(snapshot: Snapshot, focus: Focus, options: PanelOptions): PanelView {
  const { layout, home, awaySummary, receipts = null, review = NO_REVIEW } = options;
  const whole = receipts?.whole ?? null;
  const { plan, session, pinned } = focus;
  const steps = plan?.steps.length ? stepRows(plan, snapshot, whole, review.reviewed) : taskRows(session?.tasks ?? []);
  const onSteps = plan?.pulls.flatMap(({ pull, step }) => (step === null ? [] : pullKey(pull))) ?? [];
  // A step says that its pull request is merged or closed, which saves a row.
  const pulls = pullsOnShow(focus)
    .map((pull) => stateOf(snapshot, pull))
    .filter((state) => !(isOver(state) && onSteps.includes(pullKey(state.pull))));
  const verification = verificationView(plan, review.reviewed);
  return {
    layout,
    headline: plan ? planHeadline(plan, pinned) : session && sessionHeadline(session, pinned),
    activity: session && activityOf(session),
    waits: snapshot.waits.map((wait) => withPlanComments(waitCard(wait, snapshot, focus), wait, review)),
    needsYou: needsYou(snapshot.waits),
    summaries: [awaySummary, plan?.finished && summaryOf(plan, snapshot)].flatMap((brief) => brief || []),
    steps,
    empty: steps.length === 0 && !isServedByReceipt(focus, receipts) ? emptyState(snapshot, focus, home) : null,
    verification,
    checks: receipts ? checkRows(receipts).filter((check) => !repeats(check, verification)) : [],
    changes: receipts && changesView(receipts, home, review.reviewed),
    findings: findingRows(plan, whole, snapshot),
    review: reviewView(review, snapshot, focus, receipts),
    pulls: pullRows(pulls, snapshot),
    offers: offerRows(session?.offered.filter((pull) => !snapshot.pulls.has(pullKey(pull))) ?? []),
    otherSessions: otherSessionRows(snapshot, focus),
    reading: readingNotice(snapshot),
    problems: [
      ...(plan ? planProblems(plan) : []),
      ...(receipts?.problem ? [receipts.problem] : []),
      ...pollProblems(pulls),
      ...snapshot.problems.map(({ message }) => message),
    ],
    footer: plan && {
      path: plan.path === null ? "From the transcript" : abbreviateHome(plan.path, home),
      changedAt: plan.changedAt,
      open: { kind: "openPlanFile", plan: plan.id, line: null },
    },
  };
}
