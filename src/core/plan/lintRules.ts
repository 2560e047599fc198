import { commonDepth, conform, distinctLabels, stepHeadings } from "./conform";
import { type LineEdit, replaceLine } from "./edits";
import { BRACKETS, redraw, relabel, retext } from "./headingText";
import { splitLabel } from "./label";
import { markSteps } from "./marking";
import type { Heading } from "./outline";
import { type Item, type Plan, STEP_STATUSES, type Step, type StepStatus, shortName } from "./plan";
import { isProse, kindOf } from "./sections";
import { sizeOf } from "./size";
import { STATUSES, splitMarker } from "./statuses";

/** A `fix` changes what Waypoint can show; a `nit` only how well it reads. */
export type Severity = "fix" | "nit";

export interface QuickFix {
  title: string;
  edits(): LineEdit[];
}

interface Flaw {
  line: number;
  message: string;
  fix?: QuickFix;
}

interface Rule {
  code: string;
  severity: Severity;
  check(plan: Plan, sizeLimit: number): Flaw[];
}

const LONGEST_TITLE = 45;
const MOST_ITEMS = 8;
const PLAN_PREFIX = /^([*_]*)(?:implementation )?plan[*_]* ?[:：][*_]* +/i;

const flawIf = (found: boolean, flaw: Flaw): Flaw[] => (found ? [flaw] : []);
const markedStepHeadings = (plan: Plan): ReturnType<typeof stepHeadings> =>
  plan.source === "markers" ? stepHeadings(plan) : [];

const recheck = ({ lines }: Plan, { line }: Item, box: string): LineEdit =>
  replaceLine(line, (lines[line - 1] ?? "").replace(/\\?\[.\\?\] ?/, box));

function unknownMarker(plan: Plan, { line, text }: Heading): Flaw[] {
  const sign = /^\[([^[\]]{0,12})\]/.exec(text)?.[1]?.trim();
  if (sign === undefined || splitMarker(text).status !== null) return [];
  const meant = STEP_STATUSES.find((status) => STATUSES[status].nearMarker.test(sign));
  const marker = STATUSES[meant ?? "pending"].marker;
  // Longer words and numbers in brackets are tags, such as `[Backend]` or `[1]`.
  return flawIf(meant !== undefined || /^\D\ufe0f?$/u.test(sign), {
    line,
    message: `This marker is unknown. Use one of ${Object.values(STATUSES)
      .map(({ marker }) => marker)
      .join(", ")}.`,
    fix: { title: `Use ${marker}`, edits: () => [retext(plan, line, (written) => written.replace(BRACKETS, marker))] },
  });
}

/** Beside the steps in one section, and between them or named like them. */
function unmarkedAmongMarked(plan: Plan): Heading[] {
  const marked = markedStepHeadings(plan).map(({ heading }) => heading);
  const [first = 0, last = 0] = [marked[0]?.line, marked.at(-1)?.line];
  const place = ({ depth, parent }: Heading): string => `${depth} ${parent?.line}`;
  const places = new Set(marked.map(place));
  return plan.headings.filter((heading) => {
    if (heading.text.startsWith("[") || heading.line === plan.titleLine || !places.has(place(heading))) return false;
    if (splitLabel(heading.text).label !== "") return true;
    return !isProse(kindOf(heading)) && (heading.depth > 2 || (first < heading.line && heading.line < last));
  });
}

function renumbering(plan: Plan): QuickFix {
  const edits = (): LineEdit[] => {
    const labels = distinctLabels(plan.steps);
    return markedStepHeadings(plan).map(({ step, heading }, index) =>
      relabel(plan, step, labels[index] ?? "", heading.depth),
    );
  };
  return { title: "Number the steps in order", edits };
}

function repeatedLabels(plan: Plan): Step[] {
  const seen = new Set<string>();
  return markedStepHeadings(plan)
    .map(({ step }) => step)
    .filter(({ label }) => label !== "" && seen.size === seen.add(label.toLowerCase()).size);
}

const marking = (plan: Plan, { line }: Step, status: StepStatus, title: string): QuickFix => ({
  title,
  edits: () => markSteps(plan, new Map([[line, status]])) ?? [],
});

export const TOO_LARGE = { code: "too-large", severity: "fix" } as const;

export const RULES: readonly Rule[] = [
  {
    code: "no-steps",
    severity: "fix",
    check: ({ steps }) =>
      flawIf(steps.length === 0, {
        line: 1,
        message: 'No steps were found. Give each step a heading such as "### [ ] WP1: Title".',
      }),
  },
  {
    code: "guessed-steps",
    severity: "fix",
    check: (plan) =>
      plan.steps.slice(0, plan.source === "markers" ? 0 : 1).map(({ line }) => ({
        line,
        message: `The steps are guessed from ${plan.source}. Give each one a heading that starts with a marker, such as "[ ]".`,
        fix: { title: "Mark the steps", edits: () => conform(plan, { rewrite: false }) },
      })),
  },
  {
    code: "checkbox-outside-step",
    severity: "fix",
    check: (plan) =>
      plan.outside.items.map((item) => ({
        line: item.line,
        message:
          "This checkbox is outside any step, so it is not counted. Move it under one, or make it a plain bullet.",
        fix: { title: "Make it a plain bullet", edits: () => [recheck(plan, item, "")] },
      })),
  },
  {
    code: "mixed-depths",
    severity: "fix",
    check(plan) {
      const found = markedStepHeadings(plan);
      if (new Set(found.map(({ heading }) => heading.depth)).size < 2) return [];
      const depth = commonDepth(found);
      const strays = found.filter(({ heading }) => heading.depth !== depth);
      const edits = (): LineEdit[] => strays.map(({ step }) => redraw(plan, step.line, depth, (text) => text));
      return strays.map(({ step }) => ({
        line: step.line,
        message: `Marked headings are at several depths, and each counts as a step. Make this one "${"#".repeat(depth)}", or a checkbox.`,
        fix: { title: "Bring the steps to one depth", edits },
      }));
    },
  },
  {
    code: "unknown-marker",
    severity: "fix",
    check: (plan) => plan.headings.flatMap((heading) => unknownMarker(plan, heading)),
  },
  {
    code: "duplicate-label",
    severity: "fix",
    check: (plan) =>
      repeatedLabels(plan).map(({ line }) => ({
        line,
        message: "An earlier step has this label too. Give each step its own.",
        fix: renumbering(plan),
      })),
  },
  {
    code: "no-title",
    severity: "nit",
    check: ({ title }) =>
      flawIf(title === "", {
        line: 1,
        message: 'The plan has no title. Open it with a "# " heading that names the change.',
      }),
  },
  {
    code: "plan-prefix",
    severity: "nit",
    check: (plan) =>
      plan.headings
        .filter(({ line, text }) => line === plan.titleLine && PLAN_PREFIX.test(text))
        .map(({ line }) => ({
          line,
          message: 'The "Plan:" prefix takes room from the title. Remove it.',
          fix: { title: "Remove the prefix", edits: () => [retext(plan, line, withoutPlanPrefix)] },
        })),
  },
  {
    code: "unmarked-heading",
    severity: "nit",
    check: (plan) =>
      unmarkedAmongMarked(plan).map(({ line }) => ({
        line,
        message: "This heading stands among the steps without a marker, so it is not counted. Mark it, or move it.",
        fix: {
          title: "Make it a step",
          edits: () => [retext(plan, line, (text) => `${STATUSES.pending.marker} ${text}`)],
        },
      })),
  },
  {
    code: "unnumbered-steps",
    severity: "nit",
    check: (plan) =>
      markedStepHeadings(plan)
        .filter(({ step }) => step.label === "")
        .slice(0, 1)
        .map(({ step }) => ({
          line: step.line,
          message: 'Some steps have no label for the status bar to show. Number them, as in "WP1: Title".',
          fix: renumbering(plan),
        })),
  },
  {
    code: "long-title",
    severity: "nit",
    check: ({ steps }) =>
      steps
        .filter(
          ({ title }) =>
            title.length > LONGEST_TITLE && [...new Intl.Segmenter().segment(title)].length > LONGEST_TITLE,
        )
        .map(({ line }) => ({
          line,
          message: `This title is over ${LONGEST_TITLE} characters, so a narrow panel cuts it off. Move the detail into the step's body.`,
        })),
  },
  {
    code: "many-items",
    severity: "nit",
    check: ({ steps }) =>
      steps
        .filter(({ items }) => items.length > MOST_ITEMS)
        .map(({ line, items }) => ({
          line,
          message: `This step has ${items.length} items. Split it, so that each step has ${MOST_ITEMS} at most.`,
        })),
  },
  {
    code: "several-in-progress",
    severity: "nit",
    check(plan) {
      const [first, ...others] = plan.steps.filter(({ status }) => status === "active");
      return others.map((step) => ({
        line: step.line,
        message: `${first && shortName(first, plan.steps)} is in progress too, and shows as the current one. Keep one step in progress.`,
        fix: marking(plan, step, "pending", "Mark this step pending"),
      }));
    },
  },
  {
    code: "done-with-open-items",
    severity: "nit",
    check: (plan) =>
      plan.steps.flatMap(({ line, status, items }) => {
        const open = items.filter(({ checked }) => !checked);
        return flawIf(status === "done" && open.length > 0, {
          line,
          message: "This step is done, but not all of its items are ticked. Tick them, or reopen the step.",
          fix: {
            title: "Tick its items",
            edits: () => open.map((item) => recheck(plan, item, `${STATUSES.done.marker} `)),
          },
        });
      }),
  },
  {
    code: "empty-pr-line",
    severity: "nit",
    check: ({ emptyPullLines }) =>
      emptyPullLines.map((line) => ({
        line,
        message: "This line names no pull request. Give its URL, or leave the line out until there is one.",
      })),
  },
  {
    code: "long-plan",
    severity: "nit",
    check({ lines }, limit) {
      const size = sizeOf(lines.join("\n"));
      return flawIf(size > limit, {
        line: 1,
        message: `The plan has ${size.toLocaleString("en")} characters, over the limit of ${limit.toLocaleString("en")}. Move detail to files beside it, or split it.`,
      });
    },
  },
];

/** Emphasis that opens before the prefix and closes after the title has to stay. */
export function withoutPlanPrefix(text: string): string {
  return text.replace(PLAN_PREFIX, (prefix, opening: string) => (/[^*_][*_]/.test(prefix) ? "" : opening));
}
