// The one rule that combines markers, the user's corrections and the signs of work into each step's status.
import { baseName, pathKey, relativeTo } from "../paths";
import { areAllSettled, currentStep, isSettled } from "../plan/plan";
import type { Choice } from "./choice";
import { pathsChangedBy } from "./evidence/commands";
import { latestStep, type Sign } from "./evidence/evidence";
import { spelled } from "./evidence/files";
import { guessOf, isChanged } from "./evidence/guess";
import type { Trail } from "./evidence/log";
import type { Profile } from "./evidence/stepIndex";
import type { Mark, PlanWork } from "./record";
import { lastMark, stepKey } from "./statusChanges";
import type { Evidence, TrackedPlan, TrackedStep } from "./tracked";

const EVIDENCE_SHOWN = 12;

interface Grounds {
  trail: Trail;
  marks: readonly Mark[];
  corrections: readonly Extract<Choice, { kind: "correct" }>[];
  /** Whether the signs of work decide, where nobody has set a status. */
  inferred: boolean;
  cwd: string;
}

export type Standing = Pick<TrackedPlan, "steps" | "current" | "finished">;

/** Markers that the user or Waypoint set do not show that the agent keeps them. */
export const movesMarkers = (work: PlanWork, path: string): boolean =>
  work.kind === "edit"
    ? work.marks && pathKey(work.path) === pathKey(path)
    : work.kind === "command" && pathsChangedBy(work).some((changed) => baseName(changed) === spelled(baseName(path)));

function evidenceOf({ work }: Sign, cwd: string): Evidence {
  const { kind, at } = work;
  if (work.kind === "pull") return { kind, at, text: work.url, link: { kind: "url", url: work.url } };
  if (work.kind === "task") return { kind, at, text: `${work.text} (${work.status})`, link: null };
  if (work.kind !== "edit") return { kind, at, text: work.text, link: null };
  return { kind, at, text: relativeTo(cwd, work.path), link: { kind: "file", path: work.path } };
}

/** The latest of each. */
function evidenceList(signs: readonly Sign[], cwd: string): Evidence[] {
  const all = signs.map((sign) => evidenceOf(sign, cwd));
  const latest = new Map(all.map((evidence) => [evidence.text, evidence]));
  return all.filter((evidence) => latest.get(evidence.text) === evidence).slice(-EVIDENCE_SHOWN);
}

function trackedStep(profile: Profile, { trail, marks, corrections, inferred, cwd }: Grounds): TrackedStep {
  const { step, files } = profile;
  const own = trail.signs.filter((sign) => sign.step === profile);
  const begun = marks.find((mark) => mark.step === stepKey(step) && mark.status === "active");
  const times = [begun?.at, own[0]?.work.at].filter((at) => at !== undefined);
  const asWritten: TrackedStep = {
    ...step,
    writtenStatus: step.status,
    basis: step.declared ? "declared" : "none",
    since: lastMark(marks, step)?.at ?? null,
    startedAt: times.length > 0 ? Math.min(...times) : null,
    evidence: evidenceList(own, cwd),
    files:
      files.length > 0 ? { done: files.filter((name) => isChanged(name, trail)).length, total: files.length } : null,
  };
  if (!inferred || step.status !== "pending") return asWritten;
  const lastAt = own.at(-1)?.work.at ?? null;
  const correction = corrections.find((one) => one.step === stepKey(step));
  if (correction && (isSettled(correction) || correction.at >= (lastAt ?? 0)))
    return { ...asWritten, status: correction.status, basis: "declared", since: correction.at };
  const status = guessOf(profile, trail);
  if (status === "pending") return asWritten;
  const guessed = { ...asWritten, status, basis: "guessed" } as const;
  if (trail.report === null || guessOf(profile, { ...trail, report: null }) === "done")
    return { ...guessed, since: status === "done" ? lastAt : asWritten.startedAt };
  const { at, text } = trail.report;
  const evidence = [...guessed.evidence, { kind: "words", at, text, link: null } as const];
  return { ...guessed, since: profile === latestStep(trail) ? at : (lastAt ?? at), evidence };
}

/** The step that the latest work serves, unless one was set in progress since. After a step's end, the next. */
function inferredCurrent(steps: readonly TrackedStep[], trail: Trail): TrackedStep | undefined {
  const latest = latestStep(trail);
  const workedAt = trail.signs.at(-1)?.work.at ?? 0;
  const set = steps.find(
    ({ status, basis, since }) => status === "active" && basis === "declared" && (since ?? 0) > workedAt,
  );
  const onward = latest ? steps.slice(latest.index).find((step) => !isSettled(step)) : undefined;
  return set ?? onward ?? currentStep(steps);
}

export function standingOf(grounds: Grounds): Standing {
  const { trail, inferred } = grounds;
  const steps = trail.steps.map((profile) => trackedStep(profile, grounds));
  const { report } = trail;
  const holdsOpen = ({ status, basis, since }: TrackedStep): boolean =>
    status === "blocked" || (basis === "declared" && !isSettled({ status }) && (since ?? 0) > (report?.at ?? 0));
  const isReported = report !== null && !steps.some(holdsOpen);
  const finished = isReported || areAllSettled(steps);
  const current = inferred ? inferredCurrent(steps, trail) : currentStep(steps);
  return { steps, finished, current: finished ? null : (current?.line ?? null) };
}
