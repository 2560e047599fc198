import { parseArgs } from "node:util";
import { masked } from "../core/base/secrets";
import { plural } from "../core/base/text";
import { parsePlan } from "../core/plan/parse";
import type { Replayed } from "../core/progress/gateReplay";
import { replay } from "../core/progress/gateReplay";
import { readOptions } from "../store/options";
import { type Command, paint, print, printJson, UsageError, warn } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";
import { scannerOn } from "./tracking";

const OPTIONS = { json: { type: "boolean" }, ...CONFIG_DIR_OPTION } as const;
const EVERY_RULE = { unchanged: true, appended: true, oversize: true };

const reportOn = ({ history, presentations }: Replayed) => ({
  title: parsePlan(history.latest.text).title || "Untitled plan",
  presentations: presentations.map(({ session, at, size, crossing, outcome, denial }) => ({
    session,
    at: new Date(at).toISOString(),
    size,
    crossing,
    outcome,
    denial,
  })),
});
type Report = ReturnType<typeof reportOn>;

function printReport({ title, presentations }: Report): void {
  print(paint("strong", title));
  for (const { at, size, crossing, outcome, denial } of presentations) {
    const decision = denial ? paint("bad", `would deny: ${denial}`) : paint("good", "would pass");
    const note = crossing ? paint("muted", `  (crosses ${crossing} the limit)`) : "";
    print(
      `  ${at.slice(0, 16).replace("T", " ")}  ${String(size).padStart(6)}  ${outcome.padEnd(18)}  ${decision}${note}`,
    );
  }
}

function printTotals(reports: readonly Report[], sizeLimit: number): void {
  const all = reports.flatMap(({ presentations }) => presentations);
  print(
    `${plural(all.length, "presentation")} of ${plural(reports.length, "plan")}, with every rule on and a limit of ${sizeLimit}.`,
  );
  for (const outcome of new Set(all.map((one) => one.outcome))) {
    const some = all.filter((one) => one.outcome === outcome);
    print(`  ${outcome}: the gate would deny ${some.filter(({ denial }) => denial).length} of ${some.length}`);
  }
}

export const gateCommand: Command = {
  usage: "gate replay [--json] [--config-dir DIR]",
  summary: "Show what the plan gate would have done to the plans in your transcripts",
  run(args: string[]): number {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (positionals.join(" ") !== "replay") throw new UsageError('Say "waypoint gate replay".');
    const configDir = configDirOf(values);
    const { sizeLimit } = readOptions(configDir, warn);
    const histories = [...scannerOn(configDir).plans.histories.value.values()];
    const plans = masked(replay(histories, { gate: EVERY_RULE, sizeLimit }).map(reportOn));
    if (values.json) printJson({ sizeLimit, plans });
    else {
      plans.forEach(printReport);
      printTotals(plans, sizeLimit);
    }
    return 0;
  },
};
