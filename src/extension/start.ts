import { setImmediate as yieldTurn } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import type * as vscode from "vscode";

/** Loads a stage's code in a turn of its own, so that the editor's other extensions get theirs in between. */
async function stage<Module>(load: () => Promise<Module>): Promise<Module> {
  await yieldTurn();
  const module = await load();
  await yieldTurn();
  return module;
}

/** From what the first view needs to what can wait. */
export async function start(context: vscode.ExtensionContext, newThread: () => Worker): Promise<void> {
  const reading = (await stage(() => import("./stages/reading"))).startReading(context, newThread);
  const parts = (await stage(() => import("./stages/showing"))).startShowing(context, reading);
  (await stage(() => import("./stages/commanding"))).startCommanding(context, parts, newThread);
  (await stage(() => import("./stages/editing"))).startEditing(context, parts);
  // The first survey may have come between two stages.
  parts.tracker.publish();
}
