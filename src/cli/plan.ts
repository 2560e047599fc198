import { parseArgs } from "node:util";
import { oneLine } from "../core/base/text";
import { readingOf } from "../core/plan/lint";
import { parsePlan } from "../core/plan/parse";
import type { Plan, Step } from "../core/plan/plan";
import { captionOf } from "../core/view/stepCaption";
import { readPlanFile } from "../system/planFile";
import { type Command, UsageError } from "./command";
import { paint, print, printJson } from "./output";

/** The plan in a file that the user named. A file that cannot be read is a usage error. */
export function planFileAt(path: string): { text: string; plan: Plan } {
  const refuse = (cause: string): UsageError => new UsageError(`Cannot read ${oneLine(path)}: ${cause}.`);
  const file = readPlanFile(path);
  if (file.kind !== "read") throw refuse(file.kind === "missing" ? "there is no such file" : file.cause);
  const plan = parsePlan(file.text);
  if (plan.refusal !== null) throw refuse(plan.refusal);
  return { text: file.text, plan };
}

function stepJson({ line, label, title, status, items, pulls }: Step): object {
  // A bare `#41` has no URL until a session's repository gives it one.
  const urls = pulls.flatMap((mention) => (mention.kind === "url" ? mention.pull.url : []));
  return { line, label, title, status, pulls: urls, items };
}

function printPlan(plan: Plan): void {
  if (plan.title !== "") print(paint("strong", plan.title));
  print(paint("muted", readingOf(plan)));
  const gutter = String(plan.steps.at(-1)?.line ?? "").length;
  for (const step of plan.steps) {
    const { text, tone } = captionOf(step, () => undefined, Date.now());
    const name = [step.label, step.title].filter(Boolean).join(" ");
    print(`  ${paint("muted", `${String(step.line).padStart(gutter)}:`)} ${name}  ${paint(tone, `(${text})`)}`);
  }
}

export const planCommand: Command = {
  usage: "plan FILE [--json]",
  summary: "Show the steps that Waypoint reads in a plan.",
  run(args: string[]): number {
    const { values, positionals } = parseArgs({ args, options: { json: { type: "boolean" } }, allowPositionals: true });
    const [path, ...others] = positionals;
    if (path === undefined || others.length > 0) throw new UsageError("Name one plan file.");
    const { plan } = planFileAt(path);
    if (values.json) printJson({ title: plan.title, steps: plan.steps.map(stepJson) });
    else printPlan(plan);
    return 0;
  },
};
