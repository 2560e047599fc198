import { structuredPatch } from "diff";
import { sizeOf } from "../../src/core/session/edit";

export const NO_OTHERS = { current: () => null, backups: () => [] };

/** Claude Code's hunks have spaces for the tabs that start a line. */
export function recordedHunks(before, after) {
  const untabbed = (text) => text.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  return structuredPatch("", "", untabbed(before), untabbed(after), "", "", { context: 3 }).hunks;
}

let clock = 0;

function editOf(path, text) {
  const source = { created: false, before: null, after: null, replacements: [], hunks: [], ...text };
  return { kind: "edit", at: ++clock, session: "s", path, lead: "", marks: false, ...sizeOf(source), source };
}

/** `has` is how much the transcript holds: the whole earlier text, hunks, or only the call's input. */
export function edited(path, before, from, to, has = "text", all = false) {
  const takesLineEnd = to === "" && !from.endsWith("\n") && before.includes(`${from}\n`);
  const after = before.split(takesLineEnd ? `${from}\n` : from).join(to);
  const hunks = has === "input" ? [] : recordedHunks(before, after);
  return {
    after,
    work: editOf(path, { before: has === "text" ? before : null, replacements: [{ from, to, all }], hunks }),
  };
}

export const written = (path, before, after, has = "text") =>
  editOf(
    path,
    before === null
      ? { created: true, after }
      : { before: has === "text" ? before : null, after, hunks: has === "input" ? [] : recordedHunks(before, after) },
  );

export const moved = (from, to = null) => ({ kind: "command", at: ++clock, session: "s", moves: [{ from, to }] });
