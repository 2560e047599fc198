import * as vscode from "vscode";
import { logLines } from "../../core/view/logLines";
import type { Tracker } from "../../tracker/tracker";
import { registerCommands } from "../commands";

export const createLog = (): vscode.LogOutputChannel => vscode.window.createOutputChannel("Waypoint", { log: true });

/** Writes what the tracker finds to the "Waypoint" output channel. */
export function registerLog(tracker: Tracker, channel: vscode.LogOutputChannel): vscode.Disposable {
  let logged = new Set<string>();
  const news = (lines: readonly string[]): string => [...new Set(lines)].filter((line) => !logged.has(line)).join("\n");
  return vscode.Disposable.from(
    channel,
    registerCommands({ showLog: () => channel.show() }),
    // These three events decide which session counts as in sight, and so explain a notification that came or did not.
    vscode.window.onDidChangeActiveTerminal((terminal) => {
      if (terminal) channel.trace(`The user turned to terminal ${vscode.window.terminals.indexOf(terminal) + 1}.`);
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (editor) channel.trace("The user turned to an editor.");
    }),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor, visibleRanges: [first] }) => {
      // The log's own view scrolls with each line that is added to it.
      if (textEditor.document.uri.scheme === "output") return;
      if (first && first.start.line > 0) channel.trace(`An editor is scrolled to line ${first.start.line + 1}.`);
    }),
    tracker.subscribe((snapshot) => {
      const { facts, problems } = logLines(snapshot);
      const [newFacts, newProblems] = [news(facts), news(problems)];
      if (newFacts) channel.info(newFacts);
      if (newProblems) channel.warn(newProblems);
      logged = new Set([...facts, ...problems]);
    }),
  );
}
