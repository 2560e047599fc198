// Kept tiny: the reader's thread takes longer to boot than all else takes to load, so it is started first.
import { join } from "node:path";
import { setTimeout as sleep, setImmediate as yieldTurn } from "node:timers/promises";
import type { ExtensionContext } from "vscode";
import { threadsOf } from "../tracker/survey/threads";

/** On a busy machine the later stages would slow the first view, so they wait until it is painted, or this long. */
const HEAD_START_MS = 600;
const PAINT_MS = 40;

const newThread = threadsOf(join(__dirname, "worker.js"));

/** Loads a stage's code in a turn of its own, so that the editor's other extensions get theirs in between. */
async function stage<Module>(load: () => Promise<Module>): Promise<Module> {
  await yieldTurn();
  const module = await load();
  await yieldTurn();
  return module;
}

/** From what the first view needs to what can wait. */
export async function activate(context: ExtensionContext): Promise<void> {
  // The editor builds its API at the first import.
  await stage(() => import("vscode"));
  const reading = (await stage(() => import("./stages/reading"))).startReading(context, newThread);
  const parts = (await stage(() => import("./stages/showing"))).startShowing(context, reading);
  await Promise.race([reading.firstSnapshot.then(() => sleep(PAINT_MS)), sleep(HEAD_START_MS)]);
  await (await stage(() => import("./stages/commanding"))).startCommanding(context, parts, newThread);
  (await stage(() => import("./stages/editing"))).startEditing(context, parts);
  // For the later stages, which have missed the first snapshot.
  parts.tracker.publish();
}
