import type { StepRow } from "../src/core/view/panel";

/** What gives way as height runs short, in order. Each fold includes those before it. */
export const FOLDS = [
  "nothing",
  "longLists",
  "items",
  "finishedSteps",
  "otherSteps",
  "sessions",
  "changes",
  "checks",
  "steps",
  "pulls",
  "laterWaits",
  "waitDetails",
  "waits",
] as const;

export type Fold = (typeof FOLDS)[number];

export const hasFolded = (fold: Fold, part: Fold): boolean => FOLDS.indexOf(fold) >= FOLDS.indexOf(part);

/** The start of a long list. One row more than `few` stays, since the line that stands for it would save no room. */
export const firstRows = <Row>(rows: Row[], few: number, fold: Fold): Row[] =>
  hasFolded(fold, "longLists") && rows.length > few + 1 ? rows.slice(0, few) : rows;

const nextFold = (fold: Fold): Fold | null => FOLDS[FOLDS.indexOf(fold) + 1] ?? null;

export const looserFold = (fold: Fold, loosest: Fold): Fold =>
  FOLDS[Math.max(FOLDS.indexOf(loosest), FOLDS.indexOf(fold) - 1)] ?? loosest;

export interface Trial {
  fold: Fold;
  seeking: "looser" | "tighter";
}

/** Most changes leave the fold as it is, so the search starts beside the last one. Null ends it at this fold. */
export function nextTrial({ fold, seeking }: Trial, fits: boolean, loosest: Fold): Trial | null {
  if (fits) return seeking === "looser" && fold !== loosest ? { fold: looserFold(fold, loosest), seeking } : null;
  const tighter = nextFold(fold);
  return tighter && { fold: tighter, seeking: "tighter" };
}

export type StepLine =
  | { kind: "step"; step: StepRow; position: number }
  | { kind: "done"; steps: StepRow[] }
  | { kind: "more"; steps: StepRow[] };

const isFinished = (step: StepRow): boolean => step.status === "done" || step.status === "skipped";

/** The lines of the list of steps. The current step is always one of them. */
export function stepLines(steps: StepRow[], fold: Fold): StepLine[] {
  const lines = steps.map((step, position) => ({ kind: "step" as const, step, position }));
  if (!hasFolded(fold, "finishedSteps")) return lines;

  const firstOpen = steps.findIndex((step) => step.current || !isFinished(step));
  const finished = lines.slice(0, firstOpen < 0 ? lines.length : firstOpen);
  const rest = lines.slice(finished.length);
  const current = rest.filter(({ step }) => step.current);
  if (hasFolded(fold, "steps") && current.length > 0) return current;

  // Folding a single step would hide its title and save no room.
  const gather = (kind: "done" | "more", run: typeof lines): StepLine[] =>
    run.length > 1 ? [{ kind, steps: run.map(({ step }) => step) }] : run;
  const others = rest.filter(({ step }) => !step.current);
  const foldsOthers = hasFolded(fold, "otherSteps") && others.length > 1;
  return [...gather("done", finished), ...(foldsOthers ? [...current, ...gather("more", others)] : rest)];
}
