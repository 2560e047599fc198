// Kept tiny: the reader's thread takes longer to boot than all else takes to load, so it is started first.
import { join } from "node:path";
import type { ExtensionContext } from "vscode";
import { threadsOf } from "../tracker/survey/threads";

const newThread = threadsOf(join(__dirname, "worker.js"));

export async function activate(context: ExtensionContext): Promise<void> {
  const { start } = await import("./start");
  await start(context, newThread);
}
