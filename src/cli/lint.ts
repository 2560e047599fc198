import { parseArgs } from "node:util";
import { oneLine } from "../core/base/text";
import { type LintProblem, lintPlan, readingOf } from "../core/plan/lint";
import { readOptions } from "../store/options";
import { type Command, UsageError } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";
import { paint, print, printJson, warn } from "./output";
import { planFileAt } from "./plan";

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
  summary: "Check that plans can be read exactly.",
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
