import { abbreviateHome } from "../paths";
import type { TrackedPlan } from "../progress/tracked";
import { pullKey } from "../pulls/reference";
import { isOver } from "../pulls/state";
import { needsYou } from "../queue/waits";
import { type Snapshot, stateOf } from "../snapshot";
import { clip, oneLine } from "../text";
import { emptyState } from "./emptyState";
import { findingRows } from "./findingRows";
import { type Focus, pullsOnShow } from "./focus";
import { planHeadline, sessionHeadline } from "./headline";
import type { PanelView, SummaryCard } from "./panel";
import { offerRows, pollProblems, pullRows } from "./pullRows";
import { otherSessionRows } from "./sessionRows";
import { stepRows, taskRows } from "./steps";
import { summaryOf } from "./summary";
import { waitCard } from "./waitCards";

export interface PanelOptions {
  layout: PanelView["layout"];
  /** Shown as `~` in paths. */
  home: string;
  /** What changed while the user was away. */
  awaySummary?: SummaryCard | null;
}

function planProblems({ problem, presentations }: TrackedPlan): string[] {
  const { outcome, remark } = presentations.at(-1) ?? {};
  const denial =
    outcome?.startsWith("denied") && `The plan was ${outcome}, not by you: ${clip(oneLine(remark ?? ""), 300)}`;
  return [problem, denial].flatMap((sentence) => sentence || []);
}

export const readingNotice = ({ search }: Snapshot): string | null =>
  search === null || search.reading === null ? null : `Reading earlier sessions… ${search.reading}%`;

export function panelView(snapshot: Snapshot, focus: Focus, { layout, home, awaySummary }: PanelOptions): PanelView {
  const { plan, session, pinned } = focus;
  const steps = plan?.steps.length ? stepRows(plan, snapshot) : taskRows(session?.tasks ?? []);
  const onSteps = plan?.pulls.flatMap(({ pull, step }) => (step === null ? [] : pullKey(pull))) ?? [];
  // A step says that its pull request is merged or closed, which saves a row.
  const pulls = pullsOnShow(focus)
    .map((pull) => stateOf(snapshot, pull))
    .filter((state) => !(isOver(state) && onSteps.includes(pullKey(state.pull))));
  return {
    layout,
    headline: plan ? planHeadline(plan, pinned) : session && sessionHeadline(session, pinned),
    waits: snapshot.waits.map((wait) => waitCard(wait, snapshot, focus)),
    needsYou: needsYou(snapshot.waits),
    summaries: [awaySummary, plan?.finished && summaryOf(plan, snapshot)].flatMap((brief) => brief || []),
    steps,
    empty: steps.length === 0 ? emptyState(snapshot, focus, home) : null,
    findings: plan ? findingRows(plan) : [],
    pulls: pullRows(pulls, snapshot),
    offers: offerRows(session?.offered.filter((pull) => !snapshot.pulls.has(pullKey(pull))) ?? []),
    otherSessions: otherSessionRows(snapshot, focus),
    reading: readingNotice(snapshot),
    problems: [
      ...(plan ? planProblems(plan) : []),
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
