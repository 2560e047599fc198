// Walks through a plan's work in order of time: what each piece serves, and where the plan ended.
import { pathKey } from "../../paths";
import type { Plan, Step } from "../../plan/plan";
import type { Work, WorkOf } from "../../work/work";
import { OPEN, type SessionSpan } from "../history";
import type { PlanWork } from "../record";
import { commandEvidence, pathsChangedBy } from "./commands";
import { editEvidence } from "./edits";
import { type Evidence, type EvidenceState, hasEvidence, type Rule } from "./evidence";
import { isIncidental, isNamedBy, spelled } from "./files";
import { type EvidenceSoFar, guessOf, isChanged } from "./guess";
import { pullEvidence } from "./pulls";
import { commitEvidence, stepTitled, taskEvidence, wordsEvidence } from "./statements";
import { type IndexedStep, indexSteps } from "./stepIndex";

const RULES: { [Kind in Work["kind"]]?: Rule<Kind> } = {
  edit: editEvidence,
  task: taskEvidence,
  words: wordsEvidence,
  command: commandEvidence,
  commit: commitEvidence,
  pull: pullEvidence,
};

export interface EvidenceLog extends EvidenceSoFar, Pick<EvidenceState, "steps"> {
  /** The work that was the plan's. */
  work: readonly PlanWork[];
  /** When a session turned to something else after the plan had ended. */
  unrelatedSpans: readonly SessionSpan[];
}

interface PlanContext {
  plan: Plan;
  path: string | null;
  /** Whether guesses count, beside markers. */
  inferred: boolean;
  /** When a marker or the user came to say that the step is done or skipped, if one does. */
  settledAt(step: Step): number | undefined;
}

/** Each piece of work with the others of its turn. */
function turnsOf(all: readonly PlanWork[]): Map<PlanWork, PlanWork[]> {
  const open = new Map<string, PlanWork[]>();
  return new Map(
    all.map((work) => {
      const turn = (work.kind !== "prompt" && open.get(work.session)) || [];
      turn.push(work);
      open.set(work.session, turn);
      return [work, turn];
    }),
  );
}

class EvidenceCollector implements EvidenceLog, EvidenceState {
  readonly steps: readonly IndexedStep[];
  readonly evidence: Evidence[] = [];
  readonly changed = new Set<string>();
  readonly openTasks = new Map<string, IndexedStep | undefined>();
  readonly work: PlanWork[] = [];
  readonly unrelatedSpans: SessionSpan[] = [];
  announced: IndexedStep | null = null;
  report: EvidenceLog["report"] = null;
  private reopened: EvidenceLog["report"] = null;

  constructor(private readonly context: PlanContext) {
    this.steps = indexSteps(context.plan);
  }

  take(work: PlanWork, turn: readonly PlanWork[]): void {
    if (work === turn[0] && this.hasEnded(work.at)) this.classifyTurn(turn, work);
    if (this.openUnrelatedSpan(work.session)) return;
    this.work.push(work);
    if (this.isPlanFile(work) || (work.kind === "command" && work.neverRan)) return;
    const evidence = (RULES[work.kind] as Rule<Work["kind"]> | undefined)?.(work, this) ?? [];
    // Running the tests again, or talk of a step, does not take up a plan that has ended.
    this.evidence.push(...evidence.filter(() => this.report === null || work.kind === "pull"));
    this.note(work, evidence);
  }

  private note(work: PlanWork, evidence: readonly Evidence[]): void {
    const piece = evidence.at(-1);
    if (work.kind === "edit") this.changed.add(spelled(work.path));
    if (work.kind === "command") for (const path of pathsChangedBy(work)) this.changed.add(path);
    if (work.kind === "task") {
      if (work.status === "done" || work.status === "deleted") this.openTasks.delete(work.text);
      else this.openTasks.set(work.text, stepTitled(work.text, this.steps));
      if (work.status !== "pending") this.announced = (work.status === "active" && piece?.step) || null;
    } else if (work.kind === "words" && piece) {
      this.announced = piece.says === "done" ? null : piece.step;
    } else if (
      piece &&
      piece.step !== this.announced &&
      ![...this.openTasks.values()].includes(this.announced ?? undefined)
    ) {
      this.announced = null;
    }
    if (work.kind !== "reply" || this.report !== null) return;
    if (work.claim === "unfinished") this.reopened = null;
    this.report = this.ends(work) ? work : this.reopened;
  }

  private hasEnded(at: number): boolean {
    const { inferred, settledAt } = this.context;
    const isOver = (step: IndexedStep): boolean =>
      (settledAt(step.step) ?? at) < at || (inferred && guessOf(step, this) === "done");
    return this.report !== null || (this.steps.length > 0 && this.steps.every(isOver));
  }

  /** A summary of finished work is the plan's end only if the work has come that far. */
  private ends({ claim }: WorkOf<"reply">): boolean {
    const isClaimed = claim === "everything" || (claim === "something" && this.context.inferred);
    if (!isClaimed || (this.changed.size === 0 && this.evidence.length === 0)) return false;
    const visible = this.steps.filter((step) => step.files.length > 0 || hasEvidence(step, this));
    const isReached = (step: IndexedStep): boolean =>
      hasEvidence(step, this) || step.files.some((name) => isChanged(name, this));
    const reached = visible.filter(isReached);
    const isPartway =
      this.evidence.at(-1)?.work.kind === "words" && !this.steps.every((step) => hasEvidence(step, this));
    if (claim === "everything") return !isPartway || 2 * reached.length > this.steps.length;
    const isFarEnough = reached.at(-1) === visible.at(-1) && 3 * reached.length >= 2 * visible.length;
    return !isPartway && isFarEnough && 2 * reached.length >= this.steps.length;
  }

  /** A turn after the plan's end takes it up again, turns to something else, or does neither. */
  private classifyTurn(turn: readonly PlanWork[], { session, at }: PlanWork): void {
    const edited = turn.flatMap((work) => (work.kind === "edit" && !this.isPlanFile(work) ? spelled(work.path) : []));
    const isNamed = (path: string): boolean =>
      this.steps.some(({ files }) => files.some((name) => isNamedBy(path, name)));
    const named = new Set(edited.filter(isNamed)).size;
    const strays = new Set(edited.filter((path) => !isNamed(path) && !isIncidental(path) && !this.changed.has(path)));
    const unrelated = this.openUnrelatedSpan(session);
    const isResumed = (work: PlanWork): boolean =>
      (work.kind === "task" && work.status === "active" && taskEvidence(work, this).length > 0) ||
      (work.kind === "words" && !work.done && !unrelated && wordsEvidence(work, this).length > 0);
    if (named > strays.size || (strays.size === 0 && turn.some(isResumed))) {
      if (unrelated) unrelated.until = at;
      this.reopened = this.report;
      this.report = null;
    } else if (strays.size > 0 && !unrelated) this.unrelatedSpans.push({ session, from: at, until: OPEN });
  }

  private openUnrelatedSpan(session: string): SessionSpan | undefined {
    return this.unrelatedSpans.find((unrelated) => unrelated.session === session && unrelated.until === OPEN);
  }

  private isPlanFile(work: Work): boolean {
    return work.kind === "edit" && pathKey(work.path) === pathKey(this.context.path ?? "");
  }
}

export function collectEvidence(all: readonly PlanWork[], context: PlanContext): EvidenceLog {
  const collector = new EvidenceCollector(context);
  for (const [work, turn] of turnsOf(all)) collector.take(work, turn);
  return collector;
}

/** What is left of the spans without the unrelated ones. */
export const withoutUnrelatedSpans = (spans: readonly SessionSpan[], { unrelatedSpans }: EvidenceLog): SessionSpan[] =>
  unrelatedSpans.reduce<SessionSpan[]>(
    (left, { session, from, until }) =>
      left.flatMap((span) =>
        span.session !== session || span.until <= from || until <= span.from
          ? span
          : [
              { ...span, until: from },
              { ...span, from: until },
            ].filter((part) => part.from < part.until),
      ),
    [...spans],
  );
