// Builders for the plain events that `core` takes.
import { foldEntry } from "../../src/core/session/fold";
import { emptySession } from "../../src/core/session/session";

let lastId = 0;

export const prompt = (text) => ({ kind: "prompt", text, queued: false, planning: null });
export const pullLink = (url) => ({ kind: "pullLink", url });
export const done = (fields = {}) => ({
  kind: "done",
  output: "",
  taskId: null,
  plan: null,
  planPath: null,
  pull: null,
  teammate: null,
  ...fields,
});

/** A call and its result. */
export function called(call, result = done()) {
  const id = `call ${++lastId}`;
  return [
    { kind: "call", id, message: id, tool: call.kind, call },
    { kind: "result", id, result },
  ];
}

export const run = (command, output = "") => called({ kind: "run", shell: "bash", command }, done({ output }));
export const failedRun = (command, output) =>
  called({ kind: "run", shell: "bash", command }, { kind: "failed", output });

/** Folds each event as an entry of its own, a millisecond apart. An event may carry its entry's `cwd` or `branch`. */
export function fold(events, start = 1) {
  const session = emptySession();
  for (const [index, { cwd = "/src/api", branch = null, ...event }] of events.flat().entries())
    foldEntry(session, {
      uuid: `u${index}`,
      at: start + index,
      cwd,
      branch,
      planName: null,
      version: null,
      events: [event],
    });
  return session;
}
