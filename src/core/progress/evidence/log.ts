// Walks through a plan's work in order of time: what each piece serves, and where the plan ended.

import { isIncidental, spelled } from "../../base/fileKinds";
import { isSamePath, relativeTo } from "../../base/paths";
import { stepsLeftIn } from "../../language/claims";
import { isSettled, type Plan, type Step } from "../../plan/plan";
import type { SessionWork, Work, WorkOf } from "../../session/work";
import { OPEN, type SessionSpan } from "../history";
import { commandEvidence, pathsChangedBy } from "./commands";
import { editEvidence } from "./edits";
import { stepsPassedOver } from "./ending";
import { type Evidence, type EvidenceState, hasEvidence, type Rule } from "./evidence";
import { isNamedBy } from "./files";
import { type EvidenceSoFar, guessOf, isAnnouncement } from "./guess";
import { commitEvidence, pullEvidence, stepTitled, taskEvidence, wordsEvidence } from "./statements";
import { type IndexedStep, indexSteps, stepCalled } from "./stepIndex";
import type { ReadWritten } from "./writtenText";

const RULES: { [Kind in Work["kind"]]?: Rule<Kind> } = {
  edit: editEvidence,
  task: taskEvidence,
  words: wordsEvidence,
  command: commandEvidence,
  commit: commitEvidence,
  pull: pullEvidence,
};

const DEEDS: readonly Work["kind"][] = ["edit", "command", "commit", "task"];

export interface EvidenceLog extends EvidenceSoFar, Pick<EvidenceState, "steps"> {
  /** The work that was the plan's. */
  work: readonly SessionWork[];
  /** The stretches in which a session did something else after the plan had ended. */
  unrelatedSpans: readonly SessionSpan[];
}

interface PlanContext {
  plan: Plan;
  path: string | null;
  cwd: string;
  readWritten: ReadWritten;
  /** Whether guesses count, beside markers. */
  inferred: boolean;
  /** When a marker or the user came to say that the step is done or skipped, if one does. */
  settledAt(step: Step): number | undefined;
}

/** Maps each piece of work to all the work of its turn. */
function turnsOf(all: readonly SessionWork[]): Map<SessionWork, SessionWork[]> {
  const open = new Map<string, SessionWork[]>();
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
  readonly readWritten: ReadWritten;
  readonly evidence: Evidence[] = [];
  readonly changed = new Set<string>();
  readonly openTasks = new Map<string, IndexedStep | undefined>();
  readonly work: SessionWork[] = [];
  readonly unrelatedSpans: SessionSpan[] = [];
  announced: IndexedStep | null = null;
  isLintFailing = false;
  report: EvidenceLog["report"] = null;
  leftOut: readonly IndexedStep[] = [];
  passedOver: readonly IndexedStep[] = [];
  /** What this turn is to a plan that had ended before it. */
  private afterEnd: "fixes" | "other" | null = null;

  constructor(private readonly context: PlanContext) {
    this.steps = indexSteps(context.plan);
    this.readWritten = context.readWritten;
  }

  take(work: SessionWork, turn: readonly SessionWork[]): void {
    if (work === turn[0]) this.afterEnd = this.hasEnded(work.at) ? this.classifyTurn(turn, work) : null;
    if (this.openUnrelatedSpan(work.session)) return;
    this.work.push(work);
    if (this.isPlanFile(work) || (work.kind === "command" && work.neverRan)) return;
    const evidence = (RULES[work.kind] as Rule<Work["kind"]> | undefined)?.(work, this) ?? [];
    if (
      work.kind !== "words" &&
      evidence.some(({ step }) => this.leftOut.includes(step) || this.passedOver.includes(step))
    )
      this.reopen();
    // Fixes, running the tests again, or talk of a step, do not take up a plan that has ended.
    if ((this.report === null && this.afterEnd === null) || work.kind === "pull") this.evidence.push(...evidence);
    else if (work.kind === "edit")
      this.evidence.push(...evidence.map((piece): Evidence => ({ ...piece, says: "done" })));
    this.note(work, evidence);
    if (work.kind === "reply") this.noteReply(work, turn);
  }

  private note(work: SessionWork, evidence: readonly Evidence[]): void {
    const piece = evidence.at(-1);
    if (work.kind === "edit") this.changed.add(spelled(work.path));
    if (work.kind === "command") for (const path of pathsChangedBy(work)) this.changed.add(path);
    const lint = work.kind === "command" && work.checks.findLast(({ kinds }) => kinds.join() === "lint");
    if (lint) this.isLintFailing = lint.outcome === "failed";
    else if (work.kind === "prompt" || (piece && isAnnouncement(piece))) this.isLintFailing = false;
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
    if (work.kind === "prompt") this.noteLeft(work.left ?? []);
  }

  /** A step that is said to be left holds a reported plan open, until it is worked on. */
  private noteLeft(names: readonly string[]): void {
    if (this.report !== null)
      this.leftOut = [...this.leftOut, ...names.flatMap((name) => stepCalled(name, this.steps) ?? [])];
  }

  private noteReply(reply: WorkOf<"reply">, turn: readonly SessionWork[]): void {
    const { inferred, settledAt } = this.context;
    if (reply.claim === "unfinished") {
      this.noteLeft(stepsLeftIn(reply.text));
      return;
    }
    if (this.report !== null || !inferred || this.openTasks.size > 0 || !this.hasWorked(turn)) return;
    const open = this.steps.filter(({ step }) => !isSettled(step) && settledAt(step) === undefined);
    // A blocked step explains why the turn has ended.
    if (open.some(({ step }) => step.status === "blocked")) return;
    const passedOver = stepsPassedOver(
      open,
      reply,
      this.work.flatMap((work) => (work.kind === "edit" && !this.isPlanFile(work) ? work : [])),
      turn.some((work) => work.kind === "edit" && work.marks && this.isPlanFile(work)),
      this,
    );
    if (passedOver) [this.report, this.passedOver] = [reply, passedOver];
  }

  /** A turn that only talks, or only looks before anything has changed, finishes nothing. */
  private hasWorked(turn: readonly SessionWork[]): boolean {
    const hasChanged = this.changed.size > 0 || this.evidence.some((piece) => !isAnnouncement(piece));
    return hasChanged && turn.some((work) => (work.kind === "words" ? work.delegated : DEEDS.includes(work.kind)));
  }

  private reopen(): void {
    [this.report, this.leftOut, this.passedOver, this.afterEnd] = [null, [], [], null];
  }

  private hasEnded(at: number): boolean {
    const { inferred, settledAt } = this.context;
    const isOver = (step: IndexedStep): boolean =>
      (settledAt(step.step) ?? at) < at || (inferred && guessOf(step, this) === "done");
    return this.report === null ? this.steps.length > 0 && this.steps.every(isOver) : this.leftOut.every(isOver);
  }

  /** A turn after the plan's end takes a step up again, fixes the plan's files, or does something else. */
  private classifyTurn(turn: readonly SessionWork[], { session, at }: SessionWork): typeof this.afterEnd {
    const edited = turn.flatMap((work) => (work.kind === "edit" && !this.isPlanFile(work) ? work.path : []));
    const isNamed = (path: string): boolean =>
      this.steps.some(({ files }) => files.some((name) => isNamedBy(spelled(path), name)));
    const isStray = (path: string): boolean =>
      !isNamed(path) && !isIncidental(spelled(relativeTo(this.context.cwd, path))) && !this.changed.has(spelled(path));
    const [named, strays] = [new Set(edited.filter(isNamed)).size, new Set(edited.filter(isStray)).size];
    const unrelated = this.openUnrelatedSpan(session);
    if (strays > 0 && named <= strays) {
      if (!unrelated) this.unrelatedSpans.push({ session, from: at, until: OPEN });
      return "other";
    }
    const isNew = ({ step }: Evidence): boolean => !hasEvidence(step, this);
    const isResumed = turn.some(
      (work) =>
        (work.kind === "task" && work.status === "active" && taskEvidence(work, this).some(isNew)) ||
        (work.kind === "words" && !work.done && !unrelated && wordsEvidence(work, this).length > 0),
    );
    if (!isResumed && named === 0) return "other";
    if (unrelated) unrelated.until = at;
    if (!isResumed) return "fixes";
    this.reopen();
    return null;
  }

  private openUnrelatedSpan(session: string): SessionSpan | undefined {
    return this.unrelatedSpans.find((unrelated) => unrelated.session === session && unrelated.until === OPEN);
  }

  private isPlanFile(work: Work): boolean {
    return work.kind === "edit" && isSamePath(work.path, this.context.path);
  }
}

export function collectEvidence(all: readonly SessionWork[], context: PlanContext): EvidenceLog {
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
