import { judge, remember } from "../core/plan/gate";
import type { Context } from "./context";

/** `text` is null when the plan could not be read. */
type Ruling = { deny: string } | { deny?: undefined; text: string | null };

/** Judges the file, since the call's own `plan` is stale when a Write came in the same message. */
export async function onPresenting(context: Context, namedPath: string | null): Promise<Ruling> {
  const { host, memory, options, report } = context;
  const path = namedPath ?? memory.ownPath;
  const text = path === null ? null : await host.read(path);
  if (path === null || text === null) {
    if (Object.values(options.gate).includes(true)) report("The plan gate let this plan through: it has no file.");
    return { text: null };
  }
  memory.ownPath = path;
  if (memory.planning) memory.plan = { path, draft: true };
  const denial = judge(text, memory.gate, options);
  if (denial === null) return { text };
  memory.gate = remember(memory.gate, text, denial);
  return { deny: denial.reason };
}

/** The call was invalid or a settings hook stopped it, so the user saw nothing. */
const NEVER_SHOWN = /^\s*(?:<tool_use_error>|PreToolUse:)/;

/** `error` is what the model is told, unless the plan was approved. */
export function onPresented({ memory }: Context, text: string, error: string | null): void {
  if (error !== null && NEVER_SHOWN.test(error)) return;
  memory.gate = remember(memory.gate, text, error === null ? "approved" : "seen");
  if (error !== null || memory.ownPath === null) return;
  memory.planning = false;
  memory.plan = { path: memory.ownPath, draft: false };
}
