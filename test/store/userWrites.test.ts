import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { openStore } from "../../src/store/store";
import { carrying } from "../support/carrying";
import { put } from "../support/configDir";

function storedPlan() {
  const { home, session, window, plan, edit } = carrying();
  session.add(edit("src/bucket.ts"));
  const { id } = plan();
  const store = openStore(home.configDir);
  const work = () => store.work.at(store.work.pathOf(id), expect.fail);
  expect(work()).not.toEqual([]);
  return { id, session, store, work, writes: window.scanner.writes };
}

describe.each([
  ["was set aside", "other.json.1.damaged", "{"],
  ["is damaged", "other.json", "{"],
  ["is from a newer Waypoint", "other.json", '{"version":99}'],
])("beside a record that %s", (_what, name, content) => {
  function storedBesideIt() {
    const stored = storedPlan();
    for (const { folder } of Object.values(stored.store)) put(path.join(folder, name), content);
    return stored;
  }

  test("a plan is forgotten whole", () => {
    const { id, store, work, writes } = storedBesideIt();
    writes.choose({ kind: "forget", plan: id, at: Date.now() });
    expect([fs.existsSync(store.plans.pathOf(id)), work()]).toEqual([false, null]);
  });

  test("a session is forgotten whole", () => {
    const { session, work, writes } = storedBesideIt();
    writes.forgetSession(session.id, Date.now());
    expect(work()).toEqual([]);
  });
});

test("a tick takes the place of its damaged record, but not of a newer Waypoint's", () => {
  const { id, store, writes } = storedPlan();
  const tick = { key: "a step", owner: id, changedAt: 1 };
  const file = put(store.reviewed.pathOf(tick.key), "{");
  writes.setReviewed(tick, true);
  expect(store.reviewed.at(file, expect.fail)).toEqual(tick);
  put(file, '{"version":99}');
  expect(() => writes.setReviewed(tick, true)).toThrow("newer Waypoint");
});
