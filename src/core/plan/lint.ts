import { plural } from "../text";
import type { Plan, Step } from "./plan";

/** A `fix` changes what Waypoint can show; a `nit` only how well it reads. */
export type Severity = "fix" | "nit";

export interface Finding {
  code: string;
  severity: Severity;
  /** Null when it concerns the whole plan. */
  line: number | null;
  message: string;
}

interface Rule extends Pick<Finding, "code" | "severity"> {
  check(plan: Plan): Pick<Finding, "line" | "message">[];
}

const LONGEST_TITLE = 45;
const graphemes = new Intl.Segmenter();
const titleLength = ({ title }: Step): number => [...graphemes.segment(title)].length;

export const RULES: readonly Rule[] = [
  {
    code: "too-large",
    severity: "fix",
    check: ({ refusal }) =>
      refusal === null
        ? []
        : [{ line: null, message: `The plan was not read because ${refusal}. Split or simplify it.` }],
  },
  {
    code: "no-steps",
    severity: "fix",
    check: ({ steps, refusal }) =>
      steps.length > 0 || refusal !== null
        ? []
        : [{ line: null, message: 'No steps were found. Give each step a heading such as "### [ ] WP1: Title".' }],
  },
  {
    code: "guessed-steps",
    severity: "fix",
    check: ({ steps, source }) =>
      steps.slice(0, source === "markers" ? 0 : 1).map(({ line }) => ({
        line,
        message: `The steps are guessed from ${source}. Give each one a heading that starts with a marker, such as "[ ]".`,
      })),
  },
  {
    code: "checkbox-outside-step",
    severity: "fix",
    check: ({ outside }) =>
      outside.items.map(({ line }) => ({
        line,
        message:
          "This checkbox is outside any step, so it is not counted. Move it under one, or make it a plain bullet.",
      })),
  },
  {
    code: "several-in-progress",
    severity: "nit",
    check: ({ steps }) => {
      const [first, ...others] = steps.filter(({ status }) => status === "active");
      return others.map(({ line }) => ({
        line,
        message: `The step on line ${first?.line} is in progress too, and shows as the current one. Keep one step in progress.`,
      }));
    },
  },
  {
    code: "long-title",
    severity: "nit",
    check: ({ steps }) =>
      steps
        .filter((step) => titleLength(step) > LONGEST_TITLE)
        .map(({ line }) => ({
          line,
          message: `This title is over ${LONGEST_TITLE} characters, so a narrow panel cuts it off. Move the detail into the step's body.`,
        })),
  },
];

/** Findings on the whole plan come first, and the rest by line. */
export function lintPlan(plan: Plan): Finding[] {
  const findings = RULES.flatMap(({ code, severity, check }) => check(plan).map((at) => ({ code, severity, ...at })));
  return findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

/** What the parser saw, such as `5 steps, guessed from numbered headings`. */
export function readingOf({ steps, source }: Plan): string {
  if (source === null) return "No steps";
  const counts: [number, string][] = [
    [steps.flatMap(({ items }) => items).length, "item"],
    [steps.flatMap(({ pulls }) => pulls).length, "pull request"],
  ];
  const contents = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  const basis = `${plural(steps.length, "step")}, ${source === "markers" ? "read" : "guessed"} from ${source}`;
  return contents.length === 0 ? basis : `${basis}, with ${contents.join(" and ")}`;
}
