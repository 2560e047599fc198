// How far one plan has come, and what speaks against it.

import { maskSecrets } from "../base/secrets";
import { parsePlanOnce } from "../plan/parse";
import { areAllSettled, isSettled, type Plan, type Step } from "../plan/plan";
import { choicesOf } from "./choice";
import { collectEvidence, type EvidenceLog } from "./evidence/log";
import { revisionFindings } from "./findings/revisionFindings";
import { workFindings } from "./findings/workFindings";
import type { PlanHistory } from "./history";
import { workIn, workOf } from "./planWork";
import { presentationsOf } from "./presentations";
import type { StatusChange } from "./record";
import { restartedAt } from "./restart";
import type { PlanSources } from "./sources";
import { lastStatusChange, withoutUndone } from "./statusChanges";
import { type IdentifiedStep, identify } from "./stepIdentity";
import { movesMarkers, type StepProgress, stepProgressOf } from "./stepProgress";
import type { TrackedPlan, TrackedStep } from "./tracked";

interface Subject {
  id: string;
  cwd: string;
  history: PlanHistory;
  text: string;
  parsed: Plan;
  /** The parsed steps, with their ids. */
  identified: readonly IdentifiedStep[];
  statusChanges: readonly StatusChange[];
}

export function progressOf(
  { id, cwd, history, text, parsed, identified, statusChanges: allChanges }: Subject,
  sources: PlanSources,
): StepProgress & Pick<TrackedPlan, "inferred" | "findings"> & { log: EvidenceLog } {
  const { path, stage } = history;
  const approvals = presentationsOf(history.entries).filter(({ outcome }) => outcome === "approved");
  const [first, last] = [approvals[0], approvals.at(-1)];
  // Work on a draft has not begun. A plan that no session presented has no approval to wait for.
  const begunAt = first?.at ?? (stage === "draft" ? Number.POSITIVE_INFINITY : 0);
  const allWork = workOf(history.spans, (session) => workIn(session, sources), sources.storedWork(id)).filter(
    ({ at }) => at >= begunAt,
  );
  const runAt = restartedAt(allWork, parsed, sources);
  const work = allWork.filter(({ at }) => at >= runAt);
  const isAllSettled = areAllSettled(parsed.steps);
  const markedAt = allWork.filter((one) => path !== null && movesMarkers(one, path)).map(({ at }) => at);
  const statusChanges = withoutUndone(allChanges, { begunAt: allWork[0]?.at ?? 0, markedAt });
  const keepsMarkers = allChanges.length > 0 && markedAt.some((at) => at >= runAt);
  const isOpen = Number.isFinite(begunAt) && !isAllSettled;
  const inferred = isOpen && !keepsMarkers;
  const corrections = choicesOf(sources.choices(id), "correct").filter(({ at }) => at >= runAt);
  const settled = new Map(
    identified.map((step) => [
      step.line,
      isSettled(step)
        ? lastStatusChange(statusChanges, step)?.at
        : corrections.find((one) => one.step === step.id && isSettled(one))?.at,
    ]),
  );
  const settledAt = ({ line }: Step): number | undefined => settled.get(line);
  const log = collectEvidence(work, {
    plan: parsed,
    path,
    cwd,
    inferred: isOpen,
    settledAt,
    readWritten: sources.readWritten,
  });
  const stepProgress = stepProgressOf({ log, identified, statusChanges, corrections, inferred, cwd });
  if (stage === "draft")
    return { ...stepProgress, finished: stepProgress.finished && isAllSettled, inferred, findings: [], log };

  const approved = first ? identify(parsePlanOnce(first.text).steps, identified) : [];
  const wasOpen = (step: TrackedStep): boolean =>
    first
      ? !approved.some((one) => one.id === step.id && isSettled(one))
      : (step.since ?? 0) > (allChanges[0]?.at ?? 0);
  // The approved text may come from the store, and the present one from its file.
  const asStored = (one: string): Plan => parsePlanOnce(maskSecrets(one));
  const findings = [
    ...workFindings({ plan: { id, cwd, path, inferred, ...stepProgress }, parsed, log, wasOpen }),
    ...(last?.text && !history.replanning ? revisionFindings(asStored(last.text), asStored(text), id) : []),
  ];
  return { ...stepProgress, inferred, findings, log };
}
