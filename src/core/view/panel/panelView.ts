import type { Finding } from "../../base/finding";
import { abbreviateHome } from "../../base/paths";
import { clip, oneLine } from "../../base/text";
import { plainText } from "../../plan/inline";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import { pullKey } from "../../pulls/reference";
import { isOver } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { needsYou } from "../../queue/waits";
import type { Receipt } from "../../receipt/receipt";
import { type Focus, pullsOnShow } from "../focus";
import { icon } from "../icons";
import { command, link } from "../links";
import type { Action, Activity, FindingRow, PanelView, SummaryCard } from "../viewModel";
import { changesView, showsWork } from "./changeRows";
import { checkRows } from "./checkRows";
import { emptyState } from "./emptyState";
import { planHeadline, sessionHeadline } from "./headline";
import { offerRows, pollProblems, pullRows } from "./pullRows";
import { NO_REVIEW, type ReviewState, reviewView, withPlanComments } from "./reviewRows";
import { otherSessionRows } from "./sessionRows";
import type { PanelReceipts } from "./spans";
import { stepRows, taskRows } from "./steps";
import { summaryOf } from "./timeline";
import { verdictCard } from "./verdictCard";
import { waitCard } from "./waitCards";

const BLOCK_MARKS = /^ {0,3}(?:#{1,6} |> |```.*)/gm;

function activityOf({ checkout, state, activeAt, lastWords }: SessionSummary): Activity {
  const { branch, worktree } = checkout;
  return {
    place: oneLine([branch, worktree && `worktree ${worktree}`].filter(Boolean).join(" · ")),
    state,
    since: state === "working" ? null : activeAt,
    lastWords: plainText(lastWords.replace(BLOCK_MARKS, "")),
  };
}

const ICONS: Record<Finding["show"]["kind"], string> = {
  step: "warning",
  diff: "diff",
  session: "beaker",
  url: "git-pull-request",
  files: "files",
  change: "beaker",
  output: "error",
};

function showAction(show: Finding["show"], plan: string): Action {
  switch (show.kind) {
    case "step":
      return { label: "show", intent: { kind: "openPlanFile", plan, line: show.line } };
    case "diff":
      return command("diff", "showChangesSinceApproval", plan);
    case "session":
      return { label: "session", intent: { kind: "goToSession", session: show.id } };
    case "url":
      return link("open", show.url);
    case "files":
      return { label: "show", intent: { kind: "openFiles", paths: show.paths } };
    case "change":
      return {
        label: "diff",
        intent: { kind: "openDiff", query: { subject: show.subject, span: { kind: "all" } }, path: show.path },
      };
    case "output":
      return { label: "output", intent: { kind: "openOutput", session: show.session, call: show.call } };
  }
}

/** Where both tell of a failing test, the receipt's stays, since it opens the output. Its dismissal holds for both. */
function findingsOf(plan: TrackedPlan | null, receipt: Receipt | null): Finding[] {
  const ofReceipt = receipt?.findings ?? [];
  const isTestRun = (call: string): boolean =>
    receipt?.checks.some((run) => run.call === call && run.kinds.includes("test")) ?? false;
  const isTold = ofReceipt.some(
    ({ code, show }) => code === "ended-failing" && show.kind === "output" && isTestRun(show.call),
  );
  const ofPlan = plan?.findings.filter(({ code }) => !(isTold && code === "reported-with-failing-test")) ?? [];
  return [...ofReceipt, ...ofPlan];
}

/** A session that waits only for its background tasks has ended its turn. */
const isInTurn = ({ state, registration }: SessionSummary): boolean =>
  (state === "working" || state === "waiting") && registration?.activity !== "background";

const isOfOpenTurn = ({ cause }: Finding, sessions: readonly SessionSummary[]): boolean =>
  sessions.some((one) => one.id === cause?.session && isInTurn(one) && cause.at >= (one.promptedAt ?? 0));

const findingRows = (
  plan: TrackedPlan | null,
  receipt: Receipt | null,
  { dismissedKeys, sessions }: Pick<Snapshot, "dismissedKeys" | "sessions">,
): FindingRow[] =>
  findingsOf(plan, receipt)
    .filter((finding) => !dismissedKeys.includes(finding.key) && !isOfOpenTurn(finding, sessions))
    .map(({ key, message, proof, show }) => ({
      key,
      icon: icon(
        ICONS[show.kind],
        receipt?.verdictFacts.failures.some((one) => one.key === key) ? "bad" : "attention",
        "worth a look",
      ),
      message: oneLine(message),
      proof: oneLine(proof),
      show: showAction(show, plan?.id ?? ""),
      tools: [{ icon: "close", label: "Dismiss", intent: { kind: "dismiss", key } }],
    }));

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
  return {
    layout,
    headline: plan ? planHeadline(plan, pinned) : session && sessionHeadline(session, pinned),
    verdict: verdictCard(whole, snapshot, focus),
    activity: session && activityOf(session),
    waits: snapshot.waits.map((wait) => withPlanComments(waitCard(wait, snapshot, focus), wait, review)),
    needsYou: needsYou(snapshot.waits),
    summaries: [awaySummary, plan?.finished && summaryOf(plan, snapshot)].flatMap((brief) => brief || []),
    steps,
    empty: steps.length === 0 && !isServedByReceipt(focus, receipts) ? emptyState(snapshot, focus, home) : null,
    ...checkRows(receipts, plan, review.reviewed),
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
