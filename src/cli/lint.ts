import { parseArgs } from "node:util";
import { type Finding, lintPlan, readingOf } from "../core/plan/lint";
import { DEFAULT_SIZE_LIMIT } from "../core/plan/size";
import { oneLine } from "../core/text";
import { type Command, UsageError } from "./command";
import { paint, print, printJson } from "./output";
import { planFileAt } from "./plan";

interface Report {
  file: string;
  reading: string;
  findings: Omit<Finding, "fix">[];
}

function reportOn(file: string): Report {
  const { plan } = planFileAt(file);
  return {
    file,
    reading: readingOf(plan),
    findings: lintPlan(plan, DEFAULT_SIZE_LIMIT).map(({ fix: _, ...finding }) => finding),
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
  usage: "lint FILE... [--json]",
  summary: "Check that plans can be read exactly.",
  run(args: string[]): number {
    const { values, positionals } = parseArgs({ args, options: { json: { type: "boolean" } }, allowPositionals: true });
    if (positionals.length === 0) throw new UsageError("Name at least one plan file.");
    const reports = positionals.map(reportOn);
    if (values.json) printJson(reports);
    else reports.forEach(printReport);
    return reports.some(({ findings }) => findings.some(({ severity }) => severity === "fix")) ? 1 : 0;
  },
};
