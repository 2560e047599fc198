// Which dialog is on screen, when several agents of one session have open calls.
import path from "node:path";
import { expect, test } from "vitest";
import { scratchHome, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const SECOND = 1000;
const NOW = Date.now();
const at = (secondsAgo, entry) => ({ ...entry, timestamp: new Date(NOW - secondsAgo * SECOND).toISOString() });
const run = (secondsAgo, command, message?) => at(secondsAgo, t.call("Bash", { command }, message));
const started = (call) => ({ type: "call-started", toolUseId: call.message.content[0].id });
const UNKNOWN = "One of these is on screen, and Waypoint cannot tell which.";

/** The registry changed just after the call that opened the first dialog, and has been silent since. */
function atDialog(secondsAgo, { main = [], subagents = [], waitingFor = "permission prompt" }) {
  const home = scratchHome();
  const session = home.session().add(at(300, t.prompt("Tidy up")), main);
  for (const [index, entries] of subagents.entries())
    session.addToSubagent(
      index,
      [entries].flat().map((entry) => ({ ...entry, isSidechain: true })),
    );
  session.waiting(waitingFor, { startedAt: NOW - 400 * SECOND, statusUpdatedAt: NOW - secondsAgo * SECOND + 200 });
  return { home, session, lines: () => statusIn(home).waiting.flatMap(({ text }) => text.split("\n")) };
}

test("the main agent's dialog is named, and not a subagent's later command", () => {
  const { lines } = atDialog(60, { main: [run(60, "rm -rf dist-main")], subagents: [run(20, "sleep 25")] });
  expect(lines()).toEqual(["Allow Bash: rm -rf dist-main", "Up to 1 more dialog behind it"]);
});

test("a subagent's command that has been running for a while is not the dialog", () => {
  const { lines } = atDialog(20, { main: [run(20, "rm -rf dist-main")], subagents: [run(60, "sleep 25")] });
  expect(lines()).toEqual(["Allow Bash: rm -rf dist-main"]);
});

test("a subagent's dialog that came first is named first, with the one that follows if it was allowed", () => {
  const { lines } = atDialog(60, { main: [run(20, "rm -r build")], subagents: [run(60, "npm publish")] });
  expect(lines()).toEqual([UNKNOWN, "Allow Bash: npm publish", "Allow Bash: rm -r build"]);
});

test("a subagent's edit cannot be running, so what follows it is counted", () => {
  const edit = at(60, t.call("Edit", { file_path: "/x/a.ts" }));
  const { home, lines } = atDialog(60, { main: [at(20, t.ask("Which glaze?", "Matte"))], subagents: [edit] });
  expect(lines()).toEqual(["Allow Edit: /x/a.ts", "1 more dialog behind it"]);
  expect(JSON.stringify(windowOn(home).panel())).toContain("from a subagent · 1 more dialog behind it");
});

test("the queue moves on without a word from the registry", () => {
  const first = run(60, "rm -r build");
  const { home, session, lines } = atDialog(60, { main: [first], subagents: [run(20, "npm publish")] });
  const key = () => windowOn(home).snapshot().waits[0].key;
  const firstKey = key();
  session.add(started(first));
  expect(lines()).toEqual(["Allow Bash: npm publish"]);
  const nextKey = key();
  session.add(t.result(first));
  expect(lines()).toEqual(["Allow Bash: npm publish"]);
  // It is one new incident, and so notifies once.
  expect([nextKey === firstKey, key()]).toEqual([false, nextKey]);
});

test("a question behind a permission comes on screen when that one's call has ended", () => {
  const first = run(60, "npm publish");
  const { lines } = atDialog(60, {
    main: [at(20, t.ask("Which glaze?", "Matte", "Gloss"))],
    subagents: [[first, at(10, t.result(first))]],
  });
  expect(lines()).toEqual(["Which glaze? (Matte / Gloss)"]);
});

test("two agents that ask in the same moment are both shown", () => {
  const { lines } = atDialog(60, { subagents: [run(60.1, "make a"), run(60, "make b")] });
  expect(lines()).toEqual([UNKNOWN, "Allow Bash: make a", "Allow Bash: make b"]);
});

test("of calls that run side by side, the dialog may be for any", () => {
  const read = at(60, t.call("Read", { file_path: "/etc/hosts" }, "one"));
  const { lines } = atDialog(60, { main: [run(60.1, "tail -f log", "one"), read] });
  expect(lines()).toEqual([UNKNOWN, "Allow Bash: tail -f log", "Allow Read: /etc/hosts"]);
});

test("of one message's commands, the second asks when the first has run", () => {
  const calls = [run(60, "make a", "one"), run(60, "make b", "one")];
  expect(atDialog(60, { main: calls }).lines()).toEqual(["Allow Bash: make a"]);
  expect(atDialog(30, { main: [...calls, at(30, t.result(calls[0]))] }).lines()).toEqual(["Allow Bash: make b"]);
});

test("a dialog that a slow hook kept back is still named", () => {
  const { lines } = atDialog(20, { main: [run(30, "rm -r build")], subagents: [run(25, "sleep 25")] });
  expect(lines()).toEqual(["Allow Bash: rm -r build"]);
});

test("it stays a candidate when a subagent's command happens to start as it opens", () => {
  const { lines } = atDialog(20, { main: [run(23, "rm -r build")], subagents: [run(20, "sleep 25")] });
  expect(lines()).toEqual([UNKNOWN, "Allow Bash: rm -r build", "Allow Bash: sleep 25"]);
});

test("a workflow's agent asks on its lead's screen, and its journal is no transcript", () => {
  const { home, session, lines } = atDialog(30, {});
  const folder = path.join(session.transcript.slice(0, -6), "subagents/workflows/wf_1");
  session.addText(session.lines([run(30, "git push --tags")]), path.join(folder, "agent-a.jsonl"));
  session.addText('{"type":"launched"}\n', path.join(folder, "journal.jsonl"));
  expect(lines()).toEqual(["Allow Bash: git push --tags"]);
  expect(windowOn(home).snapshot().problems).toEqual([]);
});
