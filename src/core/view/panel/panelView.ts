import { abbreviateHome } from "../../base/paths";
import { clip, oneLine } from "../../base/text";
import { plainText } from "../../plan/inline";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import { pullKey } from "../../pulls/reference";
import { isOver } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { type Focus, pullsOnShow } from "../focus";
import { nowWords, stallOf } from "../now";
import { entriesIn } from "../sessions/groups";
import type { Activity, NowLine, PanelView, SummaryCard } from "../viewModel";
import { changesView, showsWork } from "./changeRows";
import { checkRows } from "./checkRows";
import { emptyState } from "./emptyState";
import { findingRows } from "./findingRows";
import { planHeadline, sessionHeadline } from "./headline";
import { splitWaits } from "./ownWaits";
import { offerRows, pollProblems, pullRows } from "./pullRows";
import { NO_REVIEW, type ReviewState, reviewView, withPlanComments } from "./reviewRows";
import type { PanelReceipts } from "./spans";
import { stepRows, taskRows } from "./steps";
import { verdictCard } from "./verdictCard";
import { waitCard } from "./waitCards";

const BLOCK_MARKS = /^ {0,3}(?:#{1,6} |> |```.*)/gm;

function activityOf(session: SessionSummary): Activity {
  const { checkout, state, activeAt, hasTurnEnded, lastWords } = session;
  const { branch, worktree } = checkout;
  return {
    place: oneLine([branch, worktree && `worktree ${worktree}`].filter(Boolean).join(" · ")),
    state: stallOf(session) ?? state,
    since: state === "working" ? null : activeAt,
    lastWords: hasTurnEnded || state === "ended" ? plainText(lastWords.replace(BLOCK_MARKS, "")) : "",
  };
}

function nowLine(session: SessionSummary, time: number): NowLine | null {
  const words = nowWords(session, time);
  if (words === null) return null;
  const { icon, text, subagents, since, tokens } = words;
  return { icon, text: oneLine(text), subagents, since, tokens };
}

export interface PanelOptions {
  layout: PanelView["layout"];
  /** Shown as `~` in paths. */
  home: string;
  /** A wake-up is counted down from this time. */
  time: number;
  /** What changed while the user was away. */
  awaySummary?: SummaryCard | null;
  /** `waypoint status` reads none. */
  receipts?: PanelReceipts | null;
  review?: ReviewState;
  /** Gives other sessions' waits a card too, as `waypoint status` does, where no click could lead to them. */
  everyWait?: boolean;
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
  const { own, elsewhere } = options.everyWait ? { own: snapshot.waits, elsewhere: null } : splitWaits(snapshot, focus);
  // The advice would take the room of a card's buttons, and names a key that an open dialog would take as its answer.
  const isWaiting = session?.state === "waiting" || own.some((wait) => wait.session === session?.id);
  const givesWay = plan === null && isWaiting && !session?.planning;
  const isEmpty = steps.length === 0 && !focus.wait && !givesWay && !isServedByReceipt(focus, receipts);
  const rows = {
    steps,
    ...checkRows(receipts, plan, review.reviewed),
    changes: receipts && changesView(receipts, home, review.reviewed),
  };
  return {
    layout,
    headline: plan ? planHeadline(plan, session, pinned) : session && sessionHeadline(session, pinned),
    verdict: verdictCard(whole, snapshot, focus),
    now: session && nowLine(session, options.time),
    activity: session && activityOf(session),
    waits: own.map((wait) => withPlanComments(waitCard(wait, snapshot, focus), wait, review)),
    needsYou: entriesIn("needsYou", snapshot).length,
    elsewhere,
    away: awaySummary ?? null,
    ...rows,
    empty: isEmpty ? emptyState(snapshot, focus, home) : null,
    findings: findingRows(plan, whole, snapshot, rows),
    review: reviewView(review, snapshot, focus, receipts),
    pulls: pullRows(pulls, snapshot),
    offers: offerRows(session?.offered.filter((pull) => !snapshot.pulls.has(pullKey(pull))) ?? []),
    reading: readingNotice(snapshot),
    problems: [
      ...(plan ? planProblems(plan) : []),
      ...(receipts?.problem ? [receipts.problem] : []),
      ...pollProblems(pulls),
      ...snapshot.problems.map(({ message }) => message),
    ],
    planFile: plan && {
      path: plan.path === null ? "From the transcript" : abbreviateHome(plan.path, home),
      changedAt: plan.changedAt,
    },
  };
}
