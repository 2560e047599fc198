// Work for the rules to read, with no transcript.
import { structuredPatch } from "diff";
import { receiptFindings } from "../../../../src/core/receipt/findings/receiptFindings";
import { checkRunsIn } from "../../../../src/core/receipt/runs";

const others = { current: () => null, backups: () => [] };
const pathOf = (name) => (name.startsWith("/") ? name : `/repo/${name}`);
const edited = (name, source) => ({
  kind: "edit",
  path: pathOf(name),
  created: source.created,
  source: { replacements: [], ...source },
});

export const edit = (name, before, after) =>
  edited(name, {
    created: false,
    before,
    after: null,
    hunks: structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", { context: 3 }).hunks,
  });
/** As a subagent's result tells it: with neither the old text nor hunks. */
export const overwrite = (name, text) => edited(name, { created: false, before: null, after: `${text}\n`, hunks: [] });
export const create = (name, after) => edited(name, { created: true, before: null, after, hunks: [] });

export const run = (script, fields = {}) => ({
  kind: "command",
  shell: "bash",
  text: script,
  failed: false,
  checks: [],
  moves: [],
  pushed: [],
  source: { script, output: "" },
  ...fields,
});
export const check = (command, outcome, fields = {}) =>
  run(command, { checks: [{ command, kinds: ["test"], outcome, failures: null, source: "command", ...fields }] });
export const move = (from, to) =>
  run(to ? `mv ${from} ${to}` : `rm ${from}`, { moves: [{ from: pathOf(from), to: to && pathOf(to) }] });
export const remove = (name) => move(name, null);

export const findingsOf =
  (code) =>
  (...pieces) => {
    const work = pieces.map((one, at) => ({ ...one, at, call: `call${at}`, session: "s" }));
    const facts = {
      subject: { kind: "session", id: "s" } as const,
      root: "/repo",
      others,
      work,
      runs: checkRunsIn(work),
    };
    return receiptFindings(facts).filter((finding) => finding.code === code);
  };

export const messagesOf =
  (code) =>
  (...work) =>
    findingsOf(code)(...work).map(({ message }) => message);
