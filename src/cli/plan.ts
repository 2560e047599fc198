import { parseArgs } from "node:util";
import { createPatch, FILE_HEADERS_ONLY } from "diff";
import { oneLine, stripControls } from "../core/base/text";
import { conform, conformObstacle } from "../core/plan/conform";
import { applyEdits } from "../core/plan/edits";
import { type LintProblem, lintPlan, readingOf } from "../core/plan/lint";
import { parsePlan } from "../core/plan/parse";
import type { Plan, Step } from "../core/plan/plan";
import { captionOf } from "../core/view/stepCaption";
import { readOptions } from "../store/options";
import { causeOf } from "../system/errors";
import { readPlanFile, replacePlanFile } from "../system/planFile";
import { type Command, paint, print, printJson, UsageError, warn } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";

/** The plan in a file that the user named. A file that cannot be read is a usage error. */
function planFileAt(path: string): { text: string; plan: Plan } {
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
  summary: "Show the steps that Waypoint reads in a plan",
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

interface Report {
  file: string;
  reading: string;
  findings: Omit<LintProblem, "fix">[];
}

function reportOn(file: string, sizeLimit: number): Report {
  const { plan } = planFileAt(file);
  return {
    file,
    reading: readingOf(plan),
    findings: lintPlan(plan, sizeLimit).map(({ fix: _, ...finding }) => finding),
  };
}

function printReport({ file, reading, findings }: Report): void {
  const name = oneLine(file);
  print(`${paint("strong", name)}: ${reading}`);
  for (const { code, severity, line, message } of findings) {
    print(
      `${name}:${line}: ${paint(severity === "fix" ? "bad" : "attention", severity)}: ${message} ${paint("muted", code)}`,
    );
  }
  if (findings.length === 0) print(paint("good", "No findings."));
}

export const lintCommand: Command = {
  usage: "lint FILE... [--json] [--config-dir DIR]",
  summary: "Check that plans can be read exactly",
  run(args: string[]): number {
    const { values, positionals } = parseArgs({
      args,
      options: { json: { type: "boolean" }, ...CONFIG_DIR_OPTION },
      allowPositionals: true,
    });
    if (positionals.length === 0) throw new UsageError("Name at least one plan file.");
    const { sizeLimit } = readOptions(configDirOf(values), warn);
    const reports = positionals.map((file) => reportOn(file, sizeLimit));
    if (values.json) printJson(reports);
    else reports.forEach(printReport);
    return reports.some(({ findings }) => findings.some(({ severity }) => severity === "fix")) ? 1 : 0;
  },
};

const OPTIONS = { rewrite: { type: "boolean", default: false }, write: { type: "boolean" } } as const;

function printDiff(path: string, before: string, after: string): void {
  const patch = createPatch(path, before, after, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  for (const line of stripControls(patch).trimEnd().split("\n"))
    print(line.startsWith("+") ? paint("good", line) : line.startsWith("-") ? paint("bad", line) : line);
}

function save(path: string, before: string, after: string): void {
  try {
    // Bytes that are not UTF-8 were read as U+FFFD, so such a file never equals its text.
    if (!replacePlanFile(path, before, after)) throw new Error("it is not UTF-8, or it has just changed");
  } catch (error) {
    throw new UsageError(`Cannot write ${oneLine(path)}: ${causeOf(error)}.`);
  }
}

export const conformCommand: Command = {
  usage: "conform FILE [--rewrite] [--write]",
  summary: "Show the change that gives each step a marked heading, and with --write make it",
  run(args: string[]): number {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [path, ...others] = positionals;
    if (path === undefined || others.length > 0) throw new UsageError("Name one plan file.");
    const { text, plan } = planFileAt(path);
    const edits = conform(plan, values);
    if (edits.length === 0) {
      const obstacle = conformObstacle(plan);
      if (obstacle !== null) throw new UsageError(`Cannot conform ${oneLine(path)}: ${obstacle}.`);
      print("The plan already conforms.");
      return 0;
    }
    const conformed = applyEdits(text, edits);
    printDiff(path, text, conformed);
    if (values.write) save(path, text, conformed);
    print(paint("muted", values.write ? `Wrote ${oneLine(path)}.` : "Nothing was written. Add --write to apply this."));
    return 0;
  },
};
