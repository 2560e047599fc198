import { oneLine } from "../base/text";
import type { PullMention } from "../pulls/reference";
import type { Fence, Heading } from "./outline";
import { STEP_STATUSES, type StepStatus } from "./statuses";

export { STEP_STATUSES, type StepStatus };

/** A checkbox under a step. */
export interface Item {
  line: number;
  text: string;
  checked: boolean;
}

export interface Step {
  /** 1-based, like every line in Waypoint. */
  line: number;
  /** The last line of the step's body. */
  endLine: number;
  /** `WP2`, `Step 3` or `4`; empty when the author gave none. */
  label: string;
  title: string;
  status: StepStatus;
  /** Whether the status comes from an explicit sign, and is not merely pending by default. */
  declared: boolean;
  items: Item[];
  pulls: PullMention[];
}

/** What the steps were read from. All but markers are a guess from the plan's shape. */
export type StepSource =
  | "markers"
  | "front-matter todos"
  | "task blocks"
  | "a table"
  | "a progress checklist"
  | "numbered headings"
  | "checkboxes"
  | "bold lead lines"
  | "the work section's headings"
  | "a numbered list"
  | "a bulleted list";

export interface Plan {
  /** Empty when the plan has none. */
  title: string;
  /** Null when no heading holds the title. */
  titleLine: number | null;
  steps: Step[];
  /** Null when there are no steps. */
  source: StepSource | null;
  /** Whether its boxes are Kiro's, where `[-]` is in progress. */
  isKiro: boolean;
  /** Checkboxes and pull request lines that are under no step. */
  outside: Pick<Step, "items" | "pulls">;
  /** The lines that open with `- PR:` and name none. */
  emptyPullLines: number[];
  /** Why the text was not read at all, as a plain phrase. */
  refusal: string | null;
  /** What it was read from, without a BOM or line ends, for those who lint or edit it. */
  lines: readonly string[];
  headings: readonly Heading[];
  fences: readonly Fence[];
}

export const isSettled = (step: { status: StepStatus }): boolean => step.status === "done" || step.status === "skipped";

export const areAllSettled = (steps: readonly { status: StepStatus }[]): boolean =>
  steps.length > 0 && steps.every(isSettled);

/** The first step in progress, else the first blocked, else the first pending. */
export function currentStep<S extends { status: StepStatus }>(steps: readonly S[]): S | undefined {
  const first = (status: StepStatus): S | undefined => steps.find((step) => step.status === status);
  return first("active") ?? first("blocked") ?? first("pending");
}

/** `WP3`, or `Step 3` for a step that has only a number or no label at all. */
export function shortName<S extends { label: string }>(step: S, steps: readonly S[]): string {
  return /^[\d.]*$/.test(step.label) ? `Step ${step.label || steps.indexOf(step) + 1}` : oneLine(step.label);
}

/** `WP3: Title`, or `Step 3: Title`. */
export const fullName = <S extends { label: string; title: string }>(step: S, steps: readonly S[]): string =>
  `${shortName(step, steps)}: ${step.title}`;
