import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { interruptedScan, planText, scratchHome, statusIn, windowOn } from "../../support/scan";
import * as t from "../../support/transcript";

const pull = (number) => `https://github.com/acme/shop-api/pull/${number}`;
const numbers = ({ sessions }) => sessions.flatMap(({ pulls }) => pulls.map((url) => Number(path.basename(url))));
const DAMAGE = ["Skipped 1 damaged line in 1 transcript."];
const MIB = 1024 * 1024;

/** A session that links pull requests 1 and 3, with something between the two. */
function around(middle) {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Go"), t.pullLink(pull(1)));
  const line = (...entries) => session.lines(entries).trimEnd();
  session.addText(middle(line, line(t.pullLink(pull(2))))).add(t.pullLink(pull(3)));
  return statusIn(home);
}

test.each([
  ["a cut-off record before a whole one", (line, two) => `${line(t.say("Cut")).slice(0, 90)}${two}\n`, DAMAGE],
  ["two records on one line", (line, two) => `${line(t.say("One"))}${two}\n`, []],
  ["runs of NUL", (_, two) => `${"\0".repeat(4096)}${two}\0\0\n\0\n`, []],
  ["CRLF, a BOM and blank lines", (_, two) => `\r\n\ufeff${two}\r\n\n`, []],
  ["a raw U+2028", (line, two) => `${line(t.say("a\u2028b\u2029c"))}\n${two}\n`, []],
  ["a 20 MB line", (line) => `${line(t.bash("gh pr create", `${"x".repeat(10e6)}\n${pull(2)}`))}\n`, []],
  [
    "a line past the limit",
    (line, two) => `${line(t.say("x".repeat(33 * MIB)))}\n${two}\n`,
    ["Skipped 1 line of over 32 MiB."],
  ],
  ["a line that is no object", (_, two) => `[1]\n${two}\n`, DAMAGE],
  ["very deep nesting", (_, two) => `${'{"a":'.repeat(100_000)}\n${two}\n`, DAMAGE],
  ["unknown types", (_, two) => `{"type":"hologram","prUrl":"${pull(9)}"}\n{"type":"__proto__"}\n${two}\n`, []],
  [
    "wrong types in known fields",
    (line, two) =>
      `${line({ type: "user", message: 7, cwd: [], timestamp: {} }, t.pullLink(9), t.say(null))}\n${two}\n`,
    [],
  ],
  ["a record quoted in a result", (line, two) => `${line(t.bash("cat log", line(t.pullLink(pull(9)))))}\n${two}\n`, []],
])("%s", (_, middle, problems) => {
  const status = around(middle);
  expect([numbers(status), status.problems]).toEqual([[1, 2, 3], problems]);
});

test("a line past the limit that arrives in parts is counted once", () => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Go")).live();
  const window = windowOn(home);
  session.addText(`{"a":"${"x".repeat(33 * MIB)}`);
  window.status();
  session.addText('x"}\n').add(t.pullLink(pull(1)));
  expect(window.status()).toMatchObject({
    sessions: [{ pulls: [pull(1)] }],
    problems: [expect.stringContaining("1 line")],
  });
});

describe.each([
  ["between two reads", (window) => window.status()],
  ["in mid-read", (window) => expect(interruptedScan(window).reading).toBeLessThan(100)],
])("a transcript that changes %s", (_, read) => {
  function followed() {
    const home = scratchHome();
    const session = home
      .session()
      .add(t.prompt("Go"), t.pullLink(pull(1)))
      .live();
    const { size } = fs.statSync(session.transcript);
    session.add(
      Array.from({ length: 20 }, () => t.say("x".repeat(60_000))),
      t.pullLink(pull(2)),
    );
    const window = windowOn(home);
    read(window);
    return { home, session, size, status: window.status };
  }

  test("by being truncated", () => {
    const { session, size, status } = followed();
    fs.truncateSync(session.transcript, size);
    expect(numbers(status())).toEqual([1]);
  });

  test.each(["", "\n"])("by being rewritten, with %j more", (more) => {
    const { session, status } = followed();
    fs.writeFileSync(
      session.transcript,
      fs.readFileSync(session.transcript, "utf8").replace("pull/1", "pull/7") + more,
    );
    expect(numbers(status())).toEqual([7, 2]);
  });

  test("by being moved", () => {
    const { home, session, status } = followed();
    const old = session.transcript;
    session.cwd = path.join(home.workspace, ".claude", "worktrees", "a");
    fs.mkdirSync(path.dirname(session.transcript));
    fs.renameSync(old, session.transcript);
    session.add(t.pullLink(pull(3))).live();
    expect(numbers(status())).toEqual([1, 2, 3]);
  });

  test("by being deleted", () => {
    const { session, status } = followed();
    fs.rmSync(session.exit().transcript);
    expect(status()).toMatchObject({ sessions: [], problems: [] });
  });
});

test("a long read shows its progress, has the live session first, and stores nothing until it ends", () => {
  const home = scratchHome();
  const text = planText("Live plan", "~ One");
  const live = home
    .session()
    .add(t.approval(text, home.plan(text)))
    .live();
  for (let count = 0; count < 3; count++) home.session().add(t.prompt("Old"));
  const { scanner } = windowOn(home);
  const early = interruptedScan({ scanner });
  expect(early).toMatchObject({
    sessions: expect.arrayContaining([expect.objectContaining({ id: live.id, plan: expect.any(String) })]),
    plans: [{ title: "Live plan" }],
    reading: expect.any(Number),
  });
  expect(fs.existsSync(path.join(home.configDir, "waypoint", "plans"))).toBe(false);
  expect(scanner.scan()).toMatchObject({ sessions: { length: 4 }, reading: null });
  expect(fs.readdirSync(path.join(home.configDir, "waypoint", "plans"))).toHaveLength(1);
});

test("a read in slices loses no subagent's work", () => {
  const home = scratchHome();
  const text = "# Plan\n\n### 1. One\nEdit `a.ts`.\n\n### 2. Two\nEdit `b.ts`.\n";
  const long = Array.from({ length: 30 }, () => t.say("x".repeat(60_000)));
  const session = home.session().add(long, t.approval(text, home.plan(text)));
  session.addToSubagent("a", t.edit(path.join(home.workspace, "b.ts")));
  const window = windowOn(home);
  expect(interruptedScan(window, 1).reading).not.toBeNull();
  expect(window.status().plans[0].steps[1].status).toBe("active");
});
