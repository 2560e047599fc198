import type { Layout, PanelView, StepRow, WaitCard } from "../src/core/view/viewModel";

/** These parts may take room from the sections, which then scroll. So may a wait's card. */
const FIRST_PARTS = ["laterWaits", "waitText", "stepTitle", "verdict", "now"] as const;

/** Each of these parts opens only if the whole column still fits. */
const LATER_PARTS = [
  "steps",
  "nextSteps",
  "pulls",
  "checks",
  "findings",
  "activity",
  "away",
  "review",
  "changes",
  "otherSteps",
  "pullDetails",
  "finishedSteps",
  "items",
  "details",
  "longLists",
  "answersOffer",
] as const;

/** What can be folded when height runs short. */
export type Part = (typeof FIRST_PARTS)[number] | `card ${string}` | (typeof LATER_PARTS)[number];

export const STEP_PARTS: Part[] = ["stepTitle", "steps", "nextSteps", "otherSteps", "finishedSteps", "items"];

/** Each part costs a render, so the cards past these open together. */
const SINGLE_CARDS = 8;
const NEXT_STEPS = 3;

export const cardPart = ({ key }: WaitCard, position: number): Part => `card ${position < SINGLE_CARDS ? key : ""}`;

/** Lists the parts in the order in which they get room. */
export const partsOf = (waits: WaitCard[]): Part[] => [...FIRST_PARTS, ...new Set(waits.map(cardPart)), ...LATER_PARTS];

const isLater = (part: Part): boolean => LATER_PARTS.some((later) => later === part);

/** The heights of a column's waits and steps, and of all of it. */
interface Heights {
  top: number;
  whole: number;
}

/**
 * Opens each part in turn, and folds it again only if it does not fit. So one tall part folds no other.
 * The generator yields the parts to fold for a measurement, and returns those that stay folded.
 */
export function* findFolds(parts: Part[], keptFolded: Part[], room: number): Generator<Part[], Part[], Heights> {
  if ((yield keptFolded).whole <= room) return keptFolded;
  let folded = parts;
  for (const part of parts.filter((one) => !keptFolded.includes(one))) {
    const opened = folded.filter((one) => one !== part);
    const { top, whole } = yield opened;
    if ((isLater(part) ? whole : top) <= room) folded = opened;
  }
  return folded;
}

/** The start of a long list. One row more than `few` stays, since the line that stands for it would save no room. */
export const firstRows = <Row>(rows: Row[], few: number, folded: Part[]): Row[] =>
  folded.includes("longLists") && rows.length > few + 1 ? rows.slice(0, few) : rows;

export type StepLine =
  | { kind: "step"; step: StepRow; position: number }
  | { kind: "done"; steps: StepRow[] }
  | { kind: "more"; steps: StepRow[] };

const isFinished = (step: StepRow): boolean => step.status === "done" || step.status === "skipped";

/** The lines of the list of steps. The current step is always one of them. */
export function stepLines(steps: StepRow[], folded: Part[]): StepLine[] {
  const lines = steps.map((step, position) => ({ kind: "step" as const, step, position }));
  const current = lines.filter(({ step }) => step.current);
  if (folded.includes("steps") && current.length > 0) return current;

  const firstOpen = steps.findIndex((step) => step.current || !isFinished(step));
  const finished = lines.slice(0, firstOpen < 0 ? lines.length : firstOpen);
  const rest = lines.slice(finished.length);
  const from = current[0]?.position ?? finished.length;
  const reach = folded.includes("nextSteps") ? 0 : NEXT_STEPS;
  const isNear = ({ position }: { position: number }): boolean => position >= from && position <= from + reach;
  const far = rest.filter((line) => !isNear(line));

  // Folding a single step would hide its title and save no room.
  const gathers = (part: Part, run: typeof lines): boolean => folded.includes(part) && run.length > 1;
  const gather = (kind: "done" | "more", run: typeof lines): StepLine => ({ kind, steps: run.map(({ step }) => step) });
  return [
    ...(gathers("finishedSteps", finished) ? [gather("done", finished)] : finished),
    ...(gathers("otherSteps", far) ? [...rest.filter(isNear), gather("more", far)] : rest),
  ];
}

export interface Size {
  width: number;
  height: number;
}

const COMPACT_BELOW = 240;
const TWO_COLUMNS_FROM = 500;

export function chooseLayout(setting: PanelView["layout"], { width, height }: Size): Layout {
  if (setting !== "auto") return setting;
  if (width < COMPACT_BELOW) return "compact";
  if (width >= TWO_COLUMNS_FROM && width > height) return "wide";
  return height < COMPACT_BELOW ? "compact" : "sidebar";
}
