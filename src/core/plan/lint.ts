import { plural } from "../base/text";
import { type QuickFix, RULES, type Severity, TOO_LARGE } from "./lintRules";
import type { Plan } from "./plan";

export interface LintProblem {
  code: string;
  severity: Severity;
  line: number;
  message: string;
  /** Null when the remedy takes judgement. */
  fix: QuickFix | null;
}

/** The findings, in the order of their lines. One on the whole plan is on line 1. */
export function lintPlan(plan: Plan, sizeLimit: number): LintProblem[] {
  if (plan.refusal !== null) {
    const message = `The plan was not read because ${plan.refusal}. Split or simplify it.`;
    return [{ ...TOO_LARGE, line: 1, message, fix: null }];
  }
  return RULES.flatMap(({ code, severity, check }) =>
    check(plan, sizeLimit).map((flaw): LintProblem => ({ code, severity, fix: null, ...flaw })),
  ).sort((a, b) => a.line - b.line);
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
