import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { trackKey } from "../../src/core/progress/choice";
import { carrying, UNMARKED } from "../support/carrying";
import { put, tick } from "../support/configDir";
import { scratchHome, statuses, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const NEXT = "# CSV export\n\n### 1. Cursor\nChange `src/bucket.ts`.\n\n### 2. Encoder\nCreate `src/encoder.ts`.\n";
const OLD = ["Rate limiter", "done active pending pending"];

function tracked() {
  const home = scratchHome();
  const file = path.join(home.workspace, "PLAN.md");
  const save = (text) => fs.utimesSync(put(file, text), new Date(), new Date(tick()));
  const edit = (...names) => names.flatMap((name) => t.edit(path.join(home.workspace, name)));
  save(UNMARKED);
  const session = home.session().live("busy");
  session.add(t.prompt("Limit the rate"), edit("src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts"));
  const { scanner } = windowOn(home);
  const track = () =>
    scanner.writes.choose({ kind: "track", path: file, cwd: home.workspace, session: session.id, at: tick() });
  track();
  const [{ id }] = scanner.scan().plans;
  /** As the open window has them after a live scan, which a new window must agree with. */
  const plans = () => {
    const [here, fresh] = [scanner.scan(false), windowOn(home).snapshot()].map((scan) =>
      scan.plans.map((plan) => [plan.title, statuses(plan), plan.byHand]).sort(),
    );
    expect(fresh).toEqual(here);
    return here;
  };
  return {
    home,
    file,
    id,
    session,
    scanner,
    save,
    edit,
    track,
    plans,
    stop: () => scanner.writes.undoChoice(trackKey(file)),
  };
}

test("tracking by hand counts the work already done", () => {
  expect(tracked().plans()).toEqual([[...OLD, true]]);
});

describe("a tracked file that is overwritten by the next plan", () => {
  test("gives that one no progress, and keeps the old one as it was", () => {
    const { id, session, scanner, save, edit, plans } = tracked();
    scanner.writes.choose({ kind: "correct", plan: id, step: "1", status: "done", at: tick() });
    save(NEXT);
    expect(plans()).toEqual([
      ["CSV export", "pending pending", true],
      [...OLD, false],
    ]);
    session.add(edit("src/encoder.ts", "docs/limits.md"));
    expect(plans()).toEqual([
      ["CSV export", "pending active", true],
      [...OLD, false],
    ]);
    expect(scanner.scan().plans.find((plan) => plan.id === id)).toMatchObject({ text: UNMARKED, onDisk: false });
  });

  test("does so too when a session wrote and carried out the next one unseen", () => {
    const { file, session, save, edit, plans } = tracked();
    session.add(t.prompt("Implement the export, with a plan"), t.write(file, NEXT), edit("src/encoder.ts"));
    save(NEXT);
    expect(plans()).toEqual([
      ["CSV export", "pending active", true],
      [...OLD, false],
    ]);
  });

  test("keeps the old one through Stop Tracking, tracking again, and a third plan", () => {
    const { save, stop, track, plans } = tracked();
    const titles = () => plans().map(([title, , byHand]) => `${title}${byHand ? "*" : ""}`);
    save(NEXT);
    plans();
    stop();
    expect(titles()).toEqual(["Rate limiter"]);
    track();
    expect(titles()).toEqual(["CSV export*", "Rate limiter"]);
    save("# Login\n\n### 1. Form\n\n### 2. Cookie\n");
    expect(titles()).toEqual(["CSV export", "Login*", "Rate limiter"]);
  });

  test("goes on being tracked when the old plan is forgotten", () => {
    const { id, scanner, save, plans } = tracked();
    save(NEXT);
    plans();
    scanner.writes.choose({ kind: "forget", plan: id, at: tick() });
    expect(plans()).toEqual([["CSV export", "pending pending", true]]);
  });
});

test("an emptied file keeps its text, and speaks for the plan again when that is back", () => {
  const { scanner, save, plans } = tracked();
  save(" \n");
  expect(plans()).toEqual([[...OLD, true]]);
  expect(scanner.scan().plans[0].problem).toBe("The plan file PLAN.md is empty. This is its last known text.");
  save(UNMARKED);
  expect(scanner.scan().plans).toMatchObject([{ onDisk: true, problem: null }]);
});

test("Stop Tracking leaves the only copy, until it is forgotten", () => {
  const { file, id, scanner, stop, plans } = tracked();
  fs.rmSync(file);
  plans();
  stop();
  expect(plans()).toEqual([[...OLD, false]]);
  scanner.writes.choose({ kind: "forget", plan: id, at: tick() });
  expect(plans()).toEqual([]);
});

test.each([
  [
    "by their texts",
    UNMARKED,
    ["Rate limiter", "Token bucket", "Middleware rollout"],
    ["Throttling", "Counter", "Wire it in"],
  ],
  [
    "by their words",
    "# Rate limiter\n\n### 1. Token bucket\n\n### 2. Middleware rollout\n\n### 3. Docs\n",
    ["Rate limiter", "Token bucket", "Middleware rollout"],
    ["Throttling", "Add the token bucket class", "Staged rollout of the middleware"],
  ],
])("an approved plan with another title and two reworded steps is the same plan, %s", (_, text, from, to) => {
  const { home, plan } = carrying(text);
  const { id } = plan();
  home.plan(from.reduce((result, words, index) => result.replace(words, to[index]), text));
  expect(plan()).toMatchObject({ id, title: "Throttling", onDisk: true, problem: null });
});

describe("a draft that is rejected with Esc", () => {
  function dismissed(next) {
    const home = scratchHome();
    const [file, session, window] = [home.plan(UNMARKED), home.session().live(), windowOn(home)];
    const first = t.present(UNMARKED, file);
    session.add(
      t.prompt("Plan it"),
      t.planMode(file),
      t.write(file, UNMARKED),
      first,
      t.rejection(first),
      t.interrupt(),
    );
    window.snapshot();
    session.add(t.prompt("Not that"), t.write(home.plan(next), next));
    window.snapshot();
    session.add(t.approval(next, file));
    return window.snapshot().plans.map(({ stage, text }) => [stage, text]);
  }

  test("is kept when another plan takes its file", () => {
    expect(dismissed(NEXT)).toEqual([
      ["approved", NEXT],
      ["draft", UNMARKED],
    ]);
  });

  test("is one plan with its revision", () => {
    const revised = UNMARKED.replace("Token bucket", "Sliding window");
    expect(dismissed(revised)).toEqual([["approved", revised]]);
  });
});
