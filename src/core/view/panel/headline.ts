import { oneLine, plural } from "../../base/text";
import { withoutPlanPrefix } from "../../plan/lintRules";
import type { SessionSummary } from "../../progress/summary";
import type { EvidenceItem, TrackedPlan } from "../../progress/tracked";
import { command } from "../links";
import { stallOf } from "../now";
import { doneText, tallyOf } from "../tally";
import type { Headline, Tally } from "../viewModel";
import { FINAL_FIXES, hasNoEvidence, positionOf, restsOnGuess } from "./steps";

const SOURCES: Record<EvidenceItem["kind"], string> = {
  edit: "edits",
  task: "tasks",
  words: "the agent's words",
  command: "commands",
  commit: "commits",
  pull: "pull requests",
};

const progressOf = ({ done, total }: Tally): Headline["progress"] =>
  total === 0 ? null : { done, total, percent: Math.floor((100 * done) / total) };

const isUnbegun = ({ stage, steps }: TrackedPlan): boolean =>
  stage === "draft" && steps.every(({ status }) => status === "pending");

/** The kind of evidence that there is most of. */
function mainSource({ steps }: TrackedPlan): string | undefined {
  const kinds = steps.flatMap(({ evidence }) => evidence.map(({ kind }) => kind));
  const count = (kind: EvidenceItem["kind"]): number => kinds.filter((one) => one === kind).length;
  const [most] = [...new Set(kinds)].sort((a, b) => count(b) - count(a));
  return most && SOURCES[most];
}

/** Such as `WP3 · 2 of 6 done`, or `Step 3 of 5 · inferred from edits`. */
export function planCaption(plan: TrackedPlan): string {
  const tally = tallyOf(plan.steps);
  const { total } = tally;
  const position = positionOf(plan);
  if (total > 0 && isUnbegun(plan)) return `${position} · ${plural(total, "step")}`;
  if (total > 0 && plan.stage !== "draft" && hasNoEvidence(plan)) return `0 of ${total} done · no work seen yet`;
  if (plan.finished || position === FINAL_FIXES || !restsOnGuess(plan))
    return [position, total > 0 && doneText(tally)].filter(Boolean).join(" · ");
  const source = mainSource(plan);
  const place = position === null ? doneText(tally) : `${position} of ${total}`;
  return `${place} · inferred${source ? ` from ${source}` : ""}`;
}

export function planHeadline(plan: TrackedPlan, session: SessionSummary | null, pinned: boolean): Headline {
  return {
    title: oneLine(session?.name ?? withoutPlanPrefix(plan.title)),
    pinned,
    caption: planCaption(plan),
    why: restsOnGuess(plan) ? command("why?", "showEvidence", plan.id) : null,
    progress: isUnbegun(plan) ? null : progressOf(tallyOf(plan.steps)),
  };
}

export function sessionHeadline(session: SessionSummary, pinned: boolean): Headline {
  const { title, tasks } = session;
  const state = stallOf(session) ?? session.state;
  const tally = tallyOf(tasks);
  const caption =
    tally.total === 0 ? `Session ${state}` : `Session ${state} · ${tally.done} of ${tally.total} tasks done`;
  return { title, pinned, caption, why: null, progress: progressOf(tally) };
}
