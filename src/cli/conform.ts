import { parseArgs } from "node:util";
import { createPatch, FILE_HEADERS_ONLY } from "diff";
import { oneLine, stripControls } from "../core/base/text";
import { conform, conformObstacle } from "../core/plan/conform";
import { applyEdits } from "../core/plan/edits";
import { causeOf } from "../system/errors";
import { replacePlanFile } from "../system/planFile";
import { type Command, UsageError } from "./command";
import { paint, print } from "./output";
import { planFileAt } from "./plan";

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
  summary: "Show the change that gives each step a marked heading, and with --write make it.",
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
