// The one rule that combines markers, the user's corrections and the evidence into each step's status.

import { spelled } from "../base/fileKinds";
import { baseName, isSamePath, relativeTo } from "../base/paths";
import { areAllSettled, currentStep, isSettled } from "../plan/plan";
import type { SessionWork } from "../session/work";
import type { Choice } from "./choice";
import { pathsChangedBy } from "./evidence/commands";
import { type Evidence, latestStep } from "./evidence/evidence";
import { guessOf, isChanged, stepInFinalFixes } from "./evidence/guess";
import type { EvidenceLog } from "./evidence/log";
import type { IndexedStep } from "./evidence/stepIndex";
import type { StatusChange } from "./record";
import { lastStatusChange } from "./statusChanges";
import type { IdentifiedStep } from "./stepIdentity";
import type { EvidenceItem, TrackedPlan, TrackedStep } from "./tracked";

const EVIDENCE_SHOWN = 12;

interface ProgressInputs {
  log: EvidenceLog;
  identified: readonly IdentifiedStep[];
  statusChanges: readonly StatusChange[];
  corrections: readonly Extract<Choice, { kind: "correct" }>[];
  /** The agent moves no markers, so none of them says where it is. */
  inferred: boolean;
  cwd: string;
}

export type StepProgress = Pick<TrackedPlan, "steps" | "current" | "finished">;

/** Markers that the user or Waypoint set do not show that the agent keeps them. */
export const movesMarkers = (work: SessionWork, path: string): boolean =>
  work.kind === "edit"
    ? work.marks && isSamePath(work.path, path)
    : work.kind === "command" && pathsChangedBy(work).some((changed) => baseName(changed) === spelled(baseName(path)));

function itemOf({ work }: Evidence, cwd: string): EvidenceItem {
  const { kind, at } = work;
  if (work.kind === "pull") return { kind, at, text: work.url, link: { kind: "url", url: work.url } };
  if (work.kind === "task") return { kind, at, text: `${work.text} (${work.status})`, link: null };
  if (work.kind !== "edit") return { kind, at, text: work.text, link: null };
  return { kind, at, text: relativeTo(cwd, work.path), link: { kind: "file", path: work.path } };
}

const reportItem = ({ at, text }: { at: number; text: string }): EvidenceItem => ({
  kind: "words",
  at,
  text,
  link: null,
});

/** The latest of each. */
function evidenceList(evidence: readonly Evidence[], cwd: string): EvidenceItem[] {
  const all = evidence.map((piece) => itemOf(piece, cwd));
  const latest = new Map(all.map((evidence) => [evidence.text, evidence]));
  return all.filter((evidence) => latest.get(evidence.text) === evidence).slice(-EVIDENCE_SHOWN);
}

function trackedStep(
  indexed: IndexedStep,
  { log, identified, statusChanges, corrections, inferred, cwd }: ProgressInputs,
): TrackedStep {
  const { files } = indexed;
  const step = identified[indexed.index] as IdentifiedStep;
  const own = log.evidence.filter((piece) => piece.step === indexed);
  const begun = statusChanges.find((change) => change.step === step.id && change.status === "active");
  const times = [begun?.at, own[0]?.work.at].filter((at) => at !== undefined);
  const asWritten: TrackedStep = {
    ...step,
    writtenStatus: step.status,
    basis: step.declared ? "declared" : "none",
    since: lastStatusChange(statusChanges, step)?.at ?? null,
    startedAt: times.length > 0 ? Math.min(...times) : null,
    evidence: evidenceList(own, cwd),
    files: files.length > 0 ? { done: files.filter((name) => isChanged(name, log)).length, total: files.length } : null,
  };
  if (step.status === "active" && indexed.awaitsManualChecks && log.report && !log.leftOut.includes(indexed))
    return {
      ...asWritten,
      status: "done",
      basis: "guessed",
      evidence: [...asWritten.evidence, reportItem(log.report)],
    };
  const lastAt = own.at(-1)?.work.at ?? null;
  const isMarkLatest = (asWritten.since ?? Number.NEGATIVE_INFINITY) >= Math.max(lastAt ?? 0, log.report?.at ?? 0);
  // An agent that moves no markers will never finish the step that the user started. Ticked boxes speak for themselves.
  const isStarted = step.status === "active" && !step.items.some(({ checked }) => checked);
  const isOvertaken = inferred && isStarted && !isMarkLatest && guessOf(indexed, log) === "done";
  if (step.status !== "pending" && !isOvertaken) return asWritten;
  const correction = corrections.find((one) => one.step === step.id);
  // An untouched `[ ]` says nothing. One that was set back does, until more is done or the user says otherwise.
  const resetAt = asWritten.since ?? Number.NEGATIVE_INFINITY;
  if (correction && correction.at >= resetAt && (isSettled(correction) || correction.at >= (lastAt ?? 0)))
    return { ...asWritten, status: correction.status, basis: "declared", since: correction.at };
  if (isMarkLatest) return { ...asWritten, basis: "declared" };
  const status = guessOf(indexed, log);
  if (status === "pending") return asWritten;
  const guessed = { ...asWritten, status, basis: "guessed" } as const;
  if (log.report === null || guessOf(indexed, { ...log, report: null }) === "done")
    return { ...guessed, since: status === "done" ? lastAt : asWritten.startedAt };
  const { at } = log.report;
  const evidence = [...guessed.evidence, reportItem(log.report)];
  return { ...guessed, since: indexed === latestStep(log) ? at : (lastAt ?? at), evidence };
}

/** The step that the latest work serves, unless one was set in progress since. After a step's end, the next. */
function inferredCurrent(steps: readonly TrackedStep[], log: EvidenceLog): TrackedStep | undefined {
  const latest = latestStep(log);
  const workedAt = log.evidence.at(-1)?.work.at ?? 0;
  const set = steps.find(
    ({ status, basis, since }) => status === "active" && basis === "declared" && (since ?? 0) > workedAt,
  );
  const onward = latest ? steps.slice(latest.index).find((step) => !isSettled(step)) : undefined;
  // An agent that goes on to a task beside the plan is not at a step that it left behind.
  const task = log.work.findLast((one) => one.kind === "task" && one.status !== "pending");
  const isElsewhere =
    latest &&
    task?.kind === "task" &&
    task.status === "active" &&
    task !== log.evidence.at(-1)?.work &&
    task.at >= workedAt;
  const behind = isElsewhere ? undefined : currentStep(steps);
  return set ?? steps[stepInFinalFixes(log)?.index ?? -1] ?? onward ?? behind;
}

export function stepProgressOf(inputs: ProgressInputs): StepProgress {
  const { log, inferred } = inputs;
  const steps = log.steps.map((indexed) => trackedStep(indexed, inputs));
  const { report } = log;
  const holdsOpen = ({ status, basis, since }: TrackedStep): boolean =>
    status === "blocked" || (basis === "declared" && !isSettled({ status }) && (since ?? 0) > (report?.at ?? 0));
  const leftOut = steps.find((step, index) => !isSettled(step) && log.leftOut.some((one) => one.index === index));
  const isReported = report !== null && !leftOut && !steps.some(holdsOpen);
  const finished = isReported || areAllSettled(steps);
  const marked = inferred ? undefined : steps.find(({ writtenStatus }) => writtenStatus === "active");
  const isGuessed = inferred || steps.some(({ basis }) => basis === "guessed");
  const current = marked ?? (isGuessed ? (leftOut ?? inferredCurrent(steps, log)) : currentStep(steps));
  return { steps, finished, current: finished ? null : (current?.line ?? null) };
}
