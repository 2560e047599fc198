// How far one plan has come, and what speaks against it.

import { revisionConcerns } from "../findings/revisionFindings";
import { workConcerns } from "../findings/workFindings";
import { areAllSettled, isSettled, type Plan, type Step } from "../plan/plan";
import { choicesOf } from "./choice";
import { type Trail, trailOf } from "./evidence/log";
import type { Life } from "./history";
import type { PlanSources } from "./plans";
import { workOf } from "./planWork";
import { presentationsOf } from "./presentations";
import type { Mark } from "./record";
import { lastMark, stepKey } from "./statusChanges";
import { movesMarkers, type Standing, standingOf } from "./stepProgress";
import type { TrackedPlan, TrackedStep } from "./tracked";

interface Subject {
  id: string;
  cwd: string;
  life: Life;
  parsed: Plan;
  marks: readonly Mark[];
}

export function progressOf(
  { id, cwd, life, parsed, marks }: Subject,
  sources: PlanSources,
): Standing & Pick<TrackedPlan, "inferred" | "concerns"> & { trail: Trail } {
  const { path, stage } = life;
  const approvals = presentationsOf(life.deeds).filter(({ outcome }) => outcome === "approved");
  const [first, last] = [approvals[0], approvals.at(-1)];
  // Work on a draft has not begun. A plan that no session presented has no approval to wait for.
  const begunAt = first?.at ?? (stage === "draft" ? Number.POSITIVE_INFINITY : 0);
  const work = workOf(life.stints, id, sources).filter(({ at }) => at >= begunAt);
  const isAllSettled = areAllSettled(parsed.steps);
  const isKept = path !== null && marks.length > 0 && work.some((one) => movesMarkers(one, path));
  const inferred = Number.isFinite(begunAt) && !isKept && !isAllSettled;
  const corrections = choicesOf(sources.choices, "correct").filter(({ plan }) => plan === id);
  const settledAt = (step: Step): number | undefined =>
    isSettled(step)
      ? lastMark(marks, step)?.at
      : corrections.find((one) => one.step === stepKey(step) && isSettled(one))?.at;
  const trail = trailOf(work, { plan: parsed, path, inferred, settledAt });
  const standing = standingOf({ trail, marks, corrections, inferred, cwd });
  if (stage === "draft")
    return { ...standing, finished: standing.finished && isAllSettled, inferred, concerns: [], trail };

  const wasOpen = (step: TrackedStep): boolean =>
    first
      ? !sources.parse(first.text).steps.some((one) => stepKey(one) === stepKey(step) && isSettled(one))
      : (step.since ?? 0) > (marks[0]?.at ?? 0);
  const concerns = [
    ...workConcerns({ plan: { id, cwd, path, inferred, ...standing }, parsed, trail, wasOpen }),
    ...(last?.text && !life.replanning ? revisionConcerns(sources.parse(last.text), parsed, id) : []),
  ];
  return { ...standing, inferred, concerns, trail };
}
