import * as vscode from "vscode";
import { logLines } from "../../core/view/logLines";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands } from "../commands";

/** The "Waypoint" output channel. */
export function registerLog(tracker: Tracker): vscode.Disposable {
  const channel = vscode.window.createOutputChannel("Waypoint", { log: true });
  let logged = new Set<string>();
  const news = (lines: readonly string[]): string => [...new Set(lines)].filter((line) => !logged.has(line)).join("\n");
  return vscode.Disposable.from(
    channel,
    registerCommands({ showLog: () => channel.show() }),
    tracker.subscribe((snapshot) => {
      const { facts, problems } = logLines(snapshot);
      const [newFacts, newProblems] = [news(facts), news(problems)];
      if (newFacts) channel.info(newFacts);
      if (newProblems) channel.warn(newProblems);
      logged = new Set([...facts, ...problems]);
    }),
  );
}
