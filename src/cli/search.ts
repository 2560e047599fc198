import { parseArgs } from "node:util";
import { day } from "../core/base/time";
import type { SearchResult } from "../core/history/searchIndex";
import { TrailSearch } from "../tracker/history/sessionSearch";
import { deadlineIn } from "../tracker/scan/scanLoop";
import type { Scanner } from "../tracker/scan/scanner";
import { row } from "./columns";
import { type Command, print, printJson, showProgress, terminalColumns, UsageError } from "./command";
import { widthFor } from "./drawPanel";
import { ID_LENGTH } from "./sessions";
import { scannerForTrails, scopeFor, TRACKING_OPTIONS } from "./tracking";

const { workspace, all, "config-dir": configDir } = TRACKING_OPTIONS;
const OPTIONS = { json: { type: "boolean" }, workspace, all, "config-dir": configDir } as const;
const PROGRESS_MS = 250;

function drawResult({ session, title, project, turn, at, excerpt }: SearchResult): string {
  const width = widthFor(terminalColumns());
  const facts = [project, day(at), turn !== null && `turn ${turn}`].filter(Boolean).join(" · ");
  const heading = row(
    [
      [session.slice(0, ID_LENGTH), "muted"],
      [title, "strong"],
    ],
    [[facts, "muted"]],
    width,
  );
  return `${heading}\n  ${row([[excerpt]], [], width - 2)}`;
}

function jsonResult({ session, title, turn, at, excerpt }: SearchResult): object {
  return { session, title, turn, at: new Date(at).toISOString(), excerpt };
}

function indexed(scanner: Scanner): TrailSearch {
  const search = new TrailSearch(scanner);
  search.relist(false);
  while (!search.readOn(deadlineIn(PROGRESS_MS)))
    if (process.stderr.isTTY) showProgress(`Indexing… ${search.progress}%`);
  showProgress(null);
  return search;
}

export const searchCommand: Command = {
  usage: "search WORDS... [--json] [--workspace DIR | --all] [--config-dir DIR]...",
  summary: "Find sessions by words, path, branch, commit or pull request number",
  run(args) {
    const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const words = positionals.join(" ").trim();
    if (!words) throw new UsageError("give the words to search for");
    const scanner = scannerForTrails(scopeFor(flags, "once"));
    const results = indexed(scanner).results(words, Number.POSITIVE_INFINITY);
    if (flags.json) printJson({ version: 1, results: results.map(jsonResult) });
    else if (results.length > 0) print(results.map(drawResult).join("\n"));
    else print(`No session matches.${flags.all ? "" : " --all covers every repository."}`);
    return 0;
  },
};
