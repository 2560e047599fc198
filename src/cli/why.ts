import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { masked } from "../core/base/secrets";
import { oneLine, plural } from "../core/base/text";
import type { Origin, WhyQuery } from "../core/history/why";
import { caveatsOf, noOriginText, outcomeText, promptText, whenText, whyJson } from "../core/view/why";
import { causeOf } from "../system/errors";
import { Tracer } from "../tracker/history/why";
import { type Command, paint, print, printJson, UsageError } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";
import { scannerForTrails, scopeFor } from "./tracking";

const OPTIONS = { json: { type: "boolean" }, ...CONFIG_DIR_OPTION } as const;

/** A column after the line, as compilers print it, is ignored. */
function queryOf(typed: string): WhyQuery {
  const [, name = typed, digits] = existsSync(typed) ? [] : (/^(.+?):(\d+)(?::\d+)?$/s.exec(typed) ?? []);
  try {
    const path = resolve(name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error("there is no such file");
    if (!stats.isFile()) throw new Error("it is not a file");
    if (digits === undefined) return { path, line: null };
    const [text, number] = [readFileSync(path, "utf8"), Number(digits)];
    const count = text.replace(/\n$/, "").split("\n").length;
    if (number < 1 || number > count) throw new Error(`it has ${plural(count, "line")}, and no line ${digits}`);
    return { path, line: { number, text } };
  } catch (error) {
    throw new UsageError(`${name}: ${causeOf(error)}`);
  }
}

const originText = (origin: Origin): string =>
  [
    `${paint("strong", oneLine(origin.title))} · ${oneLine(whenText(origin, Date.now()))}`,
    `You: ${promptText(origin)}`,
    ...caveatsOf(origin),
    oneLine(outcomeText(origin)),
    paint("muted", oneLine(`Session ${origin.session}`)),
  ].join("\n  ");

export const whyCommand: Command = {
  usage: "why FILE[:LINE] [--json] [--config-dir DIR]",
  summary: "Show the turn that wrote a line, or every turn that changed a file",
  async run(args) {
    const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [typed, ...extra] = positionals;
    if (typed === undefined || extra.length > 0) throw new UsageError("give one file, such as src/limits.ts:41");
    const query = queryOf(typed);
    const flagged = { workspace: dirname(realpathSync(query.path)), "config-dir": [configDirOf(flags)] };
    const scanner = scannerForTrails(scopeFor(flagged, "once"));
    const why = masked(await new Tracer(scanner, true).why(query));
    if (flags.json) printJson(whyJson(why));
    else print(why.origins.map(originText).join("\n\n") || noOriginText(why, query.line ? "line" : "file"));
    return 0;
  },
};
