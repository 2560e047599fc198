import { abbreviateHome } from "../paths";
import type { TrackedPlan } from "../progress/tracked";
import { pullKey } from "../pulls/reference";
import type { SessionSummary } from "../session/summary";
import { clip, oneLine } from "../text";
import { emptyState } from "./emptyState";
import { type Focus, pullsOnShow } from "./focus";
import type { Headline, PanelView, Tally } from "./panel";
import { offerRows, pollProblems, pullRows } from "./pullRows";
import { otherSessionRows } from "./sessionRows";
import { type Snapshot, stateOf } from "./snapshot";
import { standingOf, stepRows, tallyOf, taskRows } from "./steps";
import { waitCard } from "./waitCards";

export interface PanelOptions {
  layout: PanelView["layout"];
  /** Shown as `~` in paths. */
  home: string;
}

const progressOf = ({ done, total }: Tally): Headline["progress"] =>
  total === 0 ? null : { done, total, percent: Math.floor((100 * done) / total) };

function planHeadline(plan: TrackedPlan, pinned: boolean): Headline {
  const tally = tallyOf(plan.steps);
  const caption = [standingOf(plan), tally.total > 0 && `${tally.done} of ${tally.total} done`]
    .filter(Boolean)
    .join(" · ");
  return { title: oneLine(plan.title), pinned, caption, progress: progressOf(tally) };
}

function sessionHeadline({ title, state, tasks }: SessionSummary, pinned: boolean): Headline {
  const tally = tallyOf(tasks);
  const caption =
    tally.total === 0 ? `Session ${state}` : `Session ${state} · ${tally.done} of ${tally.total} tasks done`;
  return { title, pinned, caption, progress: progressOf(tally) };
}

function planProblems({ problem, presentations }: TrackedPlan): string[] {
  const { outcome, remark } = presentations.at(-1) ?? {};
  const denial =
    outcome?.startsWith("denied") && `The plan was ${outcome}, not by you: ${clip(oneLine(remark ?? ""), 300)}`;
  return [problem, denial].flatMap((sentence) => sentence || []);
}

export function panelView(snapshot: Snapshot, focus: Focus, { layout, home }: PanelOptions): PanelView {
  const { plan, session, pinned } = focus;
  const steps = plan?.steps.length ? stepRows(plan) : taskRows(session?.tasks ?? []);
  const pulls = pullsOnShow(focus).map((pull) => stateOf(snapshot, pull));
  return {
    layout,
    headline: plan ? planHeadline(plan, pinned) : session && sessionHeadline(session, pinned),
    waits: snapshot.waits.map((wait) => waitCard(wait, snapshot, focus)),
    steps,
    empty: steps.length === 0 ? emptyState(snapshot, focus, home) : null,
    pulls: pullRows(pulls, session?.registration ? session.id : null),
    offers: offerRows(session?.offered.filter((pull) => !snapshot.pulls.has(pullKey(pull))) ?? []),
    otherSessions: otherSessionRows(snapshot, focus),
    problems: [...(plan ? planProblems(plan) : []), ...pollProblems(pulls), ...snapshot.problems],
    footer: plan && {
      path: plan.path === null ? "From the transcript" : abbreviateHome(plan.path, home),
      changedAt: plan.changedAt,
      open: { kind: "openPlan", plan: plan.id, line: null },
    },
  };
}
