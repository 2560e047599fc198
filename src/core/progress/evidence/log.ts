// Walks through a plan's work in order of time: what each piece serves, and where the plan ended.
import { pathKey } from "../../paths";
import type { Plan, Step } from "../../plan/plan";
import type { Work, WorkOf } from "../../work/work";
import { OPEN, type Stint } from "../history";
import type { PlanWork } from "../record";
import { commandSigns, pathsChangedBy } from "./commands";
import { editSigns } from "./edits";
import { hasSign, type Position, type Rule, type Sign } from "./evidence";
import { isIncidental, isNamedBy, spelled } from "./files";
import { type Evident, guessOf, isChanged } from "./guess";
import { pullSigns } from "./pulls";
import { commitSigns, stepTitled, taskSigns, wordSigns } from "./statements";
import { type Profile, profilesOf } from "./stepIndex";

const RULES: { [Kind in Work["kind"]]?: Rule<Kind> } = {
  edit: editSigns,
  task: taskSigns,
  words: wordSigns,
  command: commandSigns,
  commit: commitSigns,
  pull: pullSigns,
};

export interface Trail extends Evident, Pick<Position, "steps"> {
  /** The work that was the plan's. */
  work: readonly PlanWork[];
  /** When a session turned to something else after the plan had ended. */
  detours: readonly Stint[];
}

interface Course {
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

class Walk implements Trail, Position {
  readonly steps: readonly Profile[];
  readonly signs: Sign[] = [];
  readonly changed = new Set<string>();
  readonly openTasks = new Map<string, Profile | undefined>();
  readonly work: PlanWork[] = [];
  readonly detours: Stint[] = [];
  announced: Profile | null = null;
  report: Trail["report"] = null;
  private reopened: Trail["report"] = null;

  constructor(private readonly course: Course) {
    this.steps = profilesOf(course.plan);
  }

  take(work: PlanWork, turn: readonly PlanWork[]): void {
    if (work === turn[0] && this.hasEnded(work.at)) this.judge(turn, work);
    if (this.detourOf(work.session)) return;
    this.work.push(work);
    if (this.isPlanFile(work)) return;
    const signs = (RULES[work.kind] as Rule<Work["kind"]> | undefined)?.(work, this) ?? [];
    // Running the tests again, or talk of a step, does not take up a plan that has ended.
    this.signs.push(...signs.filter(() => this.report === null || work.kind === "pull"));
    this.note(work, signs);
  }

  private note(work: PlanWork, signs: readonly Sign[]): void {
    const sign = signs.at(-1);
    if (work.kind === "edit") this.changed.add(spelled(work.path));
    if (work.kind === "command") for (const path of pathsChangedBy(work)) this.changed.add(path);
    if (work.kind === "task") {
      if (work.status === "done" || work.status === "deleted") this.openTasks.delete(work.text);
      else this.openTasks.set(work.text, stepTitled(work.text, this.steps));
      if (work.status !== "pending") this.announced = (work.status === "active" && sign?.step) || null;
    } else if (work.kind === "words" && sign) {
      this.announced = sign.says === "done" ? null : sign.step;
    } else if (
      sign &&
      sign.step !== this.announced &&
      ![...this.openTasks.values()].includes(this.announced ?? undefined)
    ) {
      this.announced = null;
    }
    if (work.kind !== "reply" || this.report !== null) return;
    if (work.claim === "unfinished") this.reopened = null;
    this.report = this.ends(work) ? work : this.reopened;
  }

  private hasEnded(at: number): boolean {
    const { inferred, settledAt } = this.course;
    const isOver = (step: Profile): boolean =>
      (settledAt(step.step) ?? at) < at || (inferred && guessOf(step, this) === "done");
    return this.report !== null || (this.steps.length > 0 && this.steps.every(isOver));
  }

  /** A summary of finished work is the plan's end only if the work has come that far. */
  private ends({ claim }: WorkOf<"reply">): boolean {
    const isClaimed = claim === "everything" || (claim === "something" && this.course.inferred);
    if (!isClaimed || (this.changed.size === 0 && this.signs.length === 0)) return false;
    const visible = this.steps.filter((step) => step.files.length > 0 || hasSign(step, this));
    const isReached = (step: Profile): boolean =>
      hasSign(step, this) || step.files.some((name) => isChanged(name, this));
    const reached = visible.filter(isReached);
    const isPartway = this.signs.at(-1)?.work.kind === "words" && !this.steps.every((step) => hasSign(step, this));
    if (claim === "everything") return !isPartway || 2 * reached.length > this.steps.length;
    const isFarEnough = reached.at(-1) === visible.at(-1) && 3 * reached.length >= 2 * visible.length;
    return !isPartway && isFarEnough && 2 * reached.length >= this.steps.length;
  }

  /** A turn after the plan's end takes it up again, turns to something else, or does neither. */
  private judge(turn: readonly PlanWork[], { session, at }: PlanWork): void {
    const edited = turn.flatMap((work) => (work.kind === "edit" && !this.isPlanFile(work) ? spelled(work.path) : []));
    const isNamed = (path: string): boolean =>
      this.steps.some(({ files }) => files.some((name) => isNamedBy(path, name)));
    const named = new Set(edited.filter(isNamed)).size;
    const strays = new Set(edited.filter((path) => !isNamed(path) && !isIncidental(path) && !this.changed.has(path)));
    const detour = this.detourOf(session);
    const isResumed = (work: PlanWork): boolean =>
      (work.kind === "task" && work.status === "active" && taskSigns(work, this).length > 0) ||
      (work.kind === "words" && !work.done && !detour && wordSigns(work, this).length > 0);
    if (named > strays.size || (strays.size === 0 && turn.some(isResumed))) {
      if (detour) detour.until = at;
      this.reopened = this.report;
      this.report = null;
    } else if (strays.size > 0 && !detour) this.detours.push({ session, from: at, until: OPEN });
  }

  private detourOf(session: string): Stint | undefined {
    return this.detours.find((detour) => detour.session === session && detour.until === OPEN);
  }

  private isPlanFile(work: Work): boolean {
    return work.kind === "edit" && pathKey(work.path) === pathKey(this.course.path ?? "");
  }
}

export function trailOf(all: readonly PlanWork[], course: Course): Trail {
  const walk = new Walk(course);
  for (const [work, turn] of turnsOf(all)) walk.take(work, turn);
  return walk;
}

/** What is left of the stints without the detours. */
export const withoutDetours = (stints: readonly Stint[], { detours }: Trail): Stint[] =>
  detours.reduce<Stint[]>(
    (left, { session, from, until }) =>
      left.flatMap((stint) =>
        stint.session !== session || stint.until <= from || until <= stint.from
          ? stint
          : [
              { ...stint, until: from },
              { ...stint, from: until },
            ].filter((part) => part.from < part.until),
      ),
    [...stints],
  );
