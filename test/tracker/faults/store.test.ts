import fs from "node:fs";
import path from "node:path";
import { writeFileSync } from "atomically";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { carrying } from "../../support/carrying";
import { waypoint } from "../../support/cli";
import { put } from "../../support/configDir";
import { liveScan, scratchHome, statuses, statusIn, windowOn } from "../../support/scan";
import * as t from "../../support/transcript";

vi.mock("atomically", { spy: true });

function filesIn(home, folder) {
  const root = path.join(home.configDir, "waypoint", folder);
  const paths = fs.readdirSync(root, { recursive: true }).map((name) => path.join(root, name));
  return paths.filter((file) => fs.statSync(file).isFile());
}

function recorded() {
  const run = carrying();
  run.session.add(run.edit("src/middleware.ts")).exit();
  const status = run.window.status();
  const loseTranscript = () => fs.rmSync(run.session.transcript);
  return { ...run, status, loseTranscript, record: filesIn(run.home, "plans")[0] };
}

test("a kill in mid-write leaves the record as it was", () => {
  const { home, record, status, loseTranscript } = recorded();
  put(`${record}.tmp-1234567890abcdef`, fs.readFileSync(record, "utf8").slice(0, 100));
  loseTranscript();
  expect(statusIn(home)).toMatchObject({ plans: status.plans, problems: [] });
});

test("a full disk is reported, and what it refused is saved once there is room", () => {
  writeFileSync.mockImplementation(() => {
    throw Object.assign(new Error("full"), { code: "ENOSPC" });
  });
  onTestFinished(() => writeFileSync.mockRestore());
  const { home, session, edit, window } = carrying();
  session.add(edit("src/middleware.ts")).exit();
  const full = window.status();
  expect(full.problems.join()).toContain("the disk is full");
  expect(() => window.scanner.writes.choose({ kind: "dismiss", key: "a", at: 0 })).toThrow("the disk is full");
  fs.rmSync(session.transcript);
  expect(window.status().plans).toEqual(full.plans);

  writeFileSync.mockRestore();
  expect(window.status().problems).toEqual([]);
  expect(statusIn(home).plans).toEqual(full.plans);
});

test("a temporary file is removed once no write can be using it", () => {
  const { home, record, window } = recorded();
  const [old, fresh] = ["1234567890abcdef", "1234567891abcdef"].map((name) => put(`${record}.tmp-${name}`, "{"));
  fs.utimesSync(old, 0, 0);
  window.scanner.tidy();
  expect(filesIn(home, "plans").sort()).toEqual([record, fresh]);
});

test("a note that a full disk refused is saved later, though its transcript is gone by then", () => {
  const { home, session, window, loseTranscript } = recorded();
  writeFileSync.mockImplementation(() => {
    throw Object.assign(new Error("full"), { code: "ENOSPC" });
  });
  onTestFinished(() => writeFileSync.mockRestore());
  session.add(t.handoff({ summary: "Merge it" }));
  expect(window.status().problems.join()).toContain("the disk is full");
  loseTranscript();
  expect(window.status().waiting).toMatchObject([{ text: "Merge it" }]);

  writeFileSync.mockRestore();
  liveScan(window);
  expect(statusIn(home).waiting).toMatchObject([{ text: "Merge it" }]);
});

test("two windows and several command lines at once agree, and undo no choice", async () => {
  const { home, session, edit, window } = carrying();
  const other = windowOn(home);
  const runs = Promise.all([1, 2, 3].map(() => waypoint(home, ["status", "--json", "--offline"])));
  let running = true;
  void runs.finally(() => {
    running = false;
  });
  let rounds = 0;
  for (; running; rounds++) {
    session.add(t.say(`Round ${rounds}`), edit("src/middleware.ts"));
    const one = rounds % 2 ? window : other;
    one.scanner.writes.choose({ kind: "dismiss", key: `key ${rounds}`, at: 0 });
    expect(one.status().problems).toEqual([]);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { id } = window.status().plans[0];
  for (const { stdout } of await runs) expect(JSON.parse(stdout)).toMatchObject({ plans: [{ id }], problems: [] });
  expect(other.status().plans).toEqual(window.status().plans);
  expect([filesIn(home, "plans").length, filesIn(home, "choices").length]).toEqual([1, rounds]);
});

describe("the cache", () => {
  test.each([
    ["cut off", (text) => text.slice(0, text.length / 2)],
    ["empty", () => ""],
    ["changed", (text) => text.replaceAll("active", "done").replaceAll("Plan it", "Wrong")],
  ])("is rebuilt when %s", (_, damage) => {
    const { home, status } = recorded();
    for (const file of filesIn(home, "cache")) fs.writeFileSync(file, damage(fs.readFileSync(file, "utf8")));
    expect(statusIn(home)).toEqual(status);
  });

  test("is carried on from when a session is resumed", () => {
    const { home, session, edit } = recorded();
    session.add(t.prompt("Go on"), edit("docs/limits.md"));
    expect(statuses(statusIn(home).plans[0])).toBe("pending active pending active");
    expect(statusIn(home)).toEqual(statusIn(home));
  });

  test("lets go of a deleted transcript's words", () => {
    const { home, window, session, loseTranscript } = recorded();
    session.add(t.prompt("Mind the scrapers"));
    window.status();
    const hasPrompt = () => filesIn(home, "cache").some((file) => fs.readFileSync(file, "utf8").includes("scrapers"));
    expect(hasPrompt()).toBe(true);
    loseTranscript();
    window.scanner.tidy();
    expect(hasPrompt()).toBe(false);
  });
});

test.each(["{", "", '{"version":1,"data":{"id":7}}'])("the damaged record %j is set aside and reported", (content) => {
  const { home, record, status } = recorded();
  fs.writeFileSync(record, content);
  expect(statusIn(home)).toMatchObject({ plans: status.plans, problems: [expect.stringContaining("set aside")] });
  const aside = filesIn(home, "plans").find((file) => file.endsWith(".damaged"));
  expect([fs.readFileSync(aside, "utf8"), fs.existsSync(record)]).toEqual([content, true]);
});

test("a damaged log of work is made again while the transcript lasts", () => {
  const { home, status, loseTranscript } = recorded();
  fs.writeFileSync(filesIn(home, "work")[0], "{");
  expect(statusIn(home).problems).toEqual([expect.stringContaining("set aside")]);
  loseTranscript();
  expect(statusIn(home).plans).toEqual(status.plans);
});

test("a record from a newer version is left alone, also by Forget", () => {
  const { home, record, status } = recorded();
  fs.writeFileSync(record, '{"version":3}');
  const window = windowOn(home);
  expect(window.status()).toMatchObject({ plans: status.plans, problems: [expect.stringContaining("newer Waypoint")] });
  expect(() => window.scanner.writes.choose({ kind: "forget", plan: status.plans[0].id, at: 0 })).toThrow(
    "newer Waypoint",
  );
  expect(fs.readFileSync(record, "utf8")).toBe('{"version":3}');
});

test("a store of format 1 opens whole", () => {
  const home = scratchHome();
  fs.cpSync(path.join(import.meta.dirname, "../../fixtures/store-1"), path.join(home.configDir, "waypoint"), {
    recursive: true,
  });
  const window = windowOn(home, { folders: null, recentDays: null, keepFinishedDays: 0 });
  const { plans, waits, problems } = window.snapshot();
  expect(problems).toEqual([]);
  expect(plans.map(({ title }) => title)).toEqual(["Dark mode", "Rate limiter"]);
  const [tracked, carried] = plans;
  expect([tracked.byHand, statuses(tracked)]).toEqual([true, "done active"]);
  expect(statuses(carried)).toBe("done active skipped pending");
  expect(carried.presentations).toMatchObject([
    { outcome: "rejected", remark: "Add the docs" },
    { outcome: "approved" },
  ]);
  expect(carried.pulls.map(({ pull, step }) => [pull.number, step])).toEqual([
    [41, 5],
    [7, null],
  ]);
  expect(new Set(carried.steps.flatMap(({ evidence }) => evidence.map(({ kind }) => kind)))).toEqual(
    new Set(["task", "edit", "commit", "pull", "words"]),
  );
  expect(carried.pauses).not.toEqual([]);
  expect(waits).toMatchObject([{ kind: "handoff", note: { items: [{ text: "Merge #41" }] } }]);
  expect(window.scanner.scan()).toMatchObject({ dismissed: ["a wait"], untracked: { length: 1 } });
});
