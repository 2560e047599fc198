import fs from "node:fs";
import path from "node:path";
import { writeFileSync } from "atomically";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { choiceKey } from "../../src/core/progress/choice";
import { Index } from "../../src/store/cache";
import { openStore } from "../../src/store/store";
import { tidyStore } from "../../src/store/tidy";
import { ScanLoop } from "../../src/tracker/scan/scanLoop";
import { Scanner } from "../../src/tracker/scan/scanner";
import { carrying } from "../support/carrying";
import { put, scopeOf } from "../support/configDir";
import { scratchHome, statuses, windowOn } from "../support/scan";

vi.mock("atomically", { spy: true });
const real = await vi.importActual("atomically");

const DAY = 86_400_000;
const EVERYTHING = { folders: null, recentDays: null, keepFinishedDays: 0 };
const fixture = (name) => path.join(import.meta.dirname, "../fixtures", name);
const recordsIn = (root) =>
  fs.readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".json") && !name.startsWith("clock"));

function stored(name = "store-1-full") {
  const home = scratchHome();
  const root = path.join(home.configDir, "waypoint");
  fs.cpSync(fixture(name), root, { recursive: true });
  const { clock, ...store } = openStore(home.configDir);
  return {
    home,
    root,
    store,
    tidy: (now = Date.now()) => tidyStore(openStore(home.configDir), home.configDir, new Index(home.configDir), now),
    all: () => new Set(Object.values(store).flatMap((records) => records.read(expect.fail))),
    versions: () => new Set(recordsIn(root).map((file) => JSON.parse(fs.readFileSync(path.join(root, file))).version)),
  };
}

function onWrite(write) {
  writeFileSync.mockImplementation(write);
  onTestFinished(() => writeFileSync.mockRestore());
}

describe.each(["store-1", "store-1-full"])("%s", (name) => {
  test.each([0, 1, 5, Infinity])(
    "opens whole when the migration can write %d records, and is finished later",
    (limit) => {
      const { tidy, all, versions } = stored(name);
      const before = all();
      expect(before.size).toBe(recordsIn(fixture(name)).length);
      let left = limit;
      onWrite((...args) => (left-- > 0 ? real.writeFileSync(...args) : expect.fail("refused")));
      tidy();
      expect([all(), versions().has(1)]).toEqual([before, limit !== Infinity]);
      left = Infinity;
      tidy();
      expect([all(), versions()]).toEqual([before, new Set([2])]);
    },
  );

  test("keeps what a second window migrates and removes in the middle of a write", () => {
    const { store, tidy, all, versions } = stored(name);
    const before = all();
    let isFirst = true;
    onWrite((file, ...rest) => {
      real.writeFileSync(file, ...rest);
      if (!isFirst || path.dirname(file) !== store.choices.folder) return;
      isFirst = false;
      tidy();
      for (const choice of store.choices.read(expect.fail)) store.choices.remove(choiceKey(choice), expect.fail);
    });
    const choices = store.choices.read(expect.fail).length;
    tidy();
    expect([all().size, versions()]).toEqual([before.size - choices, new Set([2])]);
  });
});

test("the last release's plan, note, ticks, comment and marks all show after the migration", () => {
  const { home, tidy } = stored();
  tidy();
  const window = windowOn(home, EVERYTHING);
  const { plans, waits, problems } = window.snapshot();
  expect([problems, plans[0].title, statuses(plans[0])]).toEqual([[], "Tide alerts", "done active skipped"]);
  expect(waits).toMatchObject([{ note: { summary: "The forecast is in." } }]);
  const { ticks, comments, marks } = window.scanner.records;
  expect([ticks.value.length, comments.value[0].text, marks.value.length]).toEqual([3, "Round to minutes.", 5]);
});

test("a tick and a correction whose keys held a secret can be undone", () => {
  const { root, store } = stored();
  const [ticks, choices] = [store.reviewed.read(expect.fail), store.choices.read(expect.fail)];
  expect(JSON.stringify([ticks, choices]).match(/API_KEY=\*\*\*/g)).toHaveLength(2);
  for (const { key } of ticks) store.reviewed.remove(key, expect.fail);
  for (const choice of choices) store.choices.remove(choiceKey(choice), expect.fail);
  expect(recordsIn(root).filter((file) => /^(reviewed|choices)/.test(file))).toEqual([]);
});

test("a record with no output gives what its status allows", () => {
  const { work } = stored().store;
  const old = (text, failed) => {
    const data = [{ kind: "command", at: 1, session: "s", text, failed }];
    const file = put(work.pathOf(`${text} ${failed}`), JSON.stringify({ version: 1, data }));
    return work.at(file, expect.fail)[0].checks.map(({ outcome }) => outcome);
  };
  expect([old("npm test", false), old("npm test | tail", false), old("npm test | tail", true)].flat()).toEqual([
    "passed",
    "unknown",
    "failed",
  ]);
});

test("a reply opens whatever it claimed", () => {
  const { work } = stored().store;
  const claims = ["unfinished", "nothing", "something", "everything"];
  const data = claims.map((claim) => ({ kind: "reply", at: 1, session: "s", text: "Done.", claim }));
  const file = put(work.pathOf("replies"), JSON.stringify({ version: 1, data }));
  expect(work.at(file, expect.fail).map(({ claim }) => claim)).toEqual(["unfinished", "nothing", "nothing", "nothing"]);
});

test("what an older Waypoint writes later is taken up, but for a plan that was forgotten", () => {
  const { home, root, store, tidy, versions } = stored();
  const window = windowOn(home, EVERYTHING);
  const { id, activeAt } = window.snapshot().plans[0];
  window.scanner.writes.choose({ kind: "forget", plan: id, at: activeAt + DAY });
  for (const kind of ["plans", "work", "notes"])
    fs.cpSync(path.join(fixture("store-1-full"), kind), path.join(root, kind), { recursive: true });
  const data = { kind: "name", session: "later", name: "Fees", at: 1 };
  put(store.sessions.pathOf("name later"), JSON.stringify({ version: 1, data }));
  expect(window.snapshot().plans).toEqual([]);
  tidy();
  expect([store.plans, store.work, store.notes].flatMap((records) => records.read(expect.fail))).toEqual([]);
  expect(store.sessions.read(expect.fail)).toContainEqual(data);
  expect(versions()).toEqual(new Set([2]));
});

test("one jump of the clock deletes nothing, and time that passes deletes all but unsent comments", () => {
  const { home, store } = stored();
  const [record] = store.plans.read(expect.fail);
  store.plans.put(record.id, { ...record, finished: true }, expect.fail);
  const countsAfter = (days) => {
    const scope = scopeOf(home, { folders: [path.join(home.home, "other")] });
    const scanner = new Scanner(scope, () => record.activeAt + days * DAY);
    scanner.scan();
    scanner.tidy();
    return [store.plans, store.reviewed, store.sessions, store.comments].map((one) => one.read(expect.fail).length);
  };
  for (const days of [365, 1, 365, 366, 2, 730]) expect(countsAfter(days)).toEqual([1, 3, 5, 1]);
  expect(countsAfter(740)).toEqual([0, 0, 4, 1]);
});

test("work is saved while appends keep coming", async () => {
  const { home, session, edit, window } = carrying();
  const loop = new ScanLoop(window.scanner, "watch", { onScan() {}, onFailure: expect.fail });
  onTestFinished(() => {
    loop.dispose();
    vi.useRealTimers();
  });
  await loop.scanAll();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  for (let round = 0; round < 10; round++) {
    session.add(edit("src/middleware.ts"));
    loop.scanNow();
    vi.advanceTimersByTime(200);
  }
  const work = openStore(home.configDir).work.read(expect.fail).flat();
  expect(work.filter(({ kind }) => kind === "edit").length).toBeGreaterThan(5);
});

test("a plan's ticks last as long as the plan, and a session's expire", () => {
  const { store, tidy } = stored();
  const [{ id, activeAt }] = store.plans.read(expect.fail);
  for (const days of [365, 375]) tidy(activeAt + days * DAY);
  expect(store.reviewed.read(expect.fail).map(({ owner }) => owner)).toEqual([id, id]);
});
