// How a plan and a note are put into words, for the user and for the model.

import { clip, oneLine } from "../core/base/text";
import { type LintProblem, readingOf } from "../core/plan/lint";
import { currentStep, type Plan, type Step, shortName } from "../core/plan/plan";
import { meterOf, sizeOf } from "../core/plan/size";
import { STATUSES } from "../core/plan/statuses";
import type { Handoff } from "../core/session/handoff";
import { statusCaption } from "../core/view/stepCaption";
import { fraction, tallyOf } from "../core/view/tally";
import type { ParsedFile } from "./context";
import type { Memory } from "./memory";

const NAME_LENGTH = 100;

const nameOf = ({ label, title }: Step): string =>
  clip(oneLine([label, title].filter(Boolean).join(": ")), NAME_LENGTH);

export const stepLine = (step: Step): string => `${STATUSES[step.status].marker} ${nameOf(step)}`;

function progressOf({ steps }: Plan): string | null {
  if (steps.length === 0) return null;
  const step = currentStep(steps);
  return `${step ? shortName(step, steps) : "Finished"} ${fraction(tallyOf(steps))}`;
}

function meterText(text: string, sizeLimit: number): string | null {
  const meter = meterOf(sizeOf(text), sizeLimit);
  return meter && `plan: ${meter.thousands} (${meter.percent}%)`;
}

/** Such as `WP3 2/6 · needs you`, or a draft's `plan: 10.2k (102%)`. */
export function statusText(file: ParsedFile | null, { plan, note }: Memory, sizeLimit: number): string | undefined {
  const standing = file && (plan?.draft ? meterText(file.text, sizeLimit) : progressOf(file.plan));
  return [standing, note && "needs you"].filter(Boolean).join(" · ") || undefined;
}

export function whereWeAre({ path, plan }: ParsedFile): string {
  const step = currentStep(plan.steps);
  const standing = step
    ? `The current step is "${nameOf(step)}" (${statusCaption(step)}), with ${fraction(tallyOf(plan.steps))} done.`
    : plan.steps.length > 0 && "All its steps are done or skipped.";
  return [`This session is on the plan in ${path}.`, standing].filter(Boolean).join(" ");
}

export function noteText({ summary, items }: Handoff): string {
  const lines = items.map(
    ({ kind, text, blocking, pr }) => `- ${kind}${blocking ? ", blocking" : ""}: ${text}${pr ? ` (${pr})` : ""}`,
  );
  return [summary, ...lines].filter(Boolean).join("\n");
}

export function lintText(plan: Plan, findings: readonly LintProblem[], most = findings.length): string {
  const lines = findings.slice(0, most).map(({ line, severity, message }) => `- line ${line}, ${severity}: ${message}`);
  const rest = findings.length > most ? [`- and ${findings.length - most} more`] : [];
  return [`${readingOf(plan)}.${findings.length === 0 ? " No findings." : ""}`, ...lines, ...rest].join("\n");
}
