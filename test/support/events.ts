// Builders for the plain events that `core` takes.

import { emptyTranscript, foldEntry } from "../../src/core/session/transcript";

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

/** The three readings as one object, which is shorter to assert on. */
export const flattened = ({ header, state, log }) => ({ ...header, ...state, ...log, header });

/** Folds each event as an entry of its own, a millisecond apart. An event may carry its entry's `cwd` or `branch`. */
export function fold(events, start = 1) {
  const session = emptyTranscript();
  for (const [index, { cwd = "/src/api", branch = null, ...event }] of events.flat().entries())
    foldEntry(session, {
      place: { file: "", offset: index, length: 1 },
      uuid: `u${index}`,
      forkedFrom: null,
      at: start + index,
      cwd,
      branch,
      planName: null,
      version: null,
      events: [event],
    });
  return flattened(session);
}
