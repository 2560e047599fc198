import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { isCorrectable } from "../../src/core/view/panel/steps";
import { carrying, UNMARKED } from "../support/carrying";
import { scratchHome, statuses, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const MARKED = UNMARKED.replaceAll("### ", "### [ ] ");
const PULL = "https://github.com/acme/shop-api/pull/41";

const withFirstStep = (text) =>
  text
    .replace(/### (\d)/g, (_, number) => `### ${Number(number) + 1}`)
    .replace("### 2", "### 1. Pick a library\n\n### 2");

function correct({ window, plan }, index, status) {
  const { id, steps, activeAt } = plan();
  window.scanner.writes.choose({ kind: "correct", plan: id, step: steps[index].id, status, at: activeAt });
}

test("a correction and a pull request stay with a step that is renumbered and reworded", () => {
  const run = carrying();
  run.session.add(run.edit("src/middleware.ts"), t.bash("gh pr create --fill", PULL));
  correct(run, 2, "skipped");
  run.home.plan(withFirstStep(UNMARKED).replace("Migrate the quota table", "Move quotas to Postgres"));
  for (const { plans } of [run.window.snapshot(), windowOn(run.home).snapshot()]) {
    expect(statuses(plans[0])).toBe("pending pending active skipped pending");
    expect(plans[0].pulls).toMatchObject([{ step: plans[0].steps[2].line }]);
  }
});

test("a correction is for one of two steps with the same label", () => {
  const run = carrying(MARKED.replace("] 3.", "] 1.").replace("] 4.", "] 2."));
  correct(run, 3, "done");
  expect(run.statuses()).toBe("pending pending pending done");
});

test("a step that is ticked with no change is pointed out, though a finished step has the same label", () => {
  const text = MARKED.replace("[ ] 1.", "[x] 1.").replace("] 4.", "] 1.");
  const { home, file, session, edit, codes } = carrying(text);
  home.plan(text.replace("[ ] 1.", "[x] 1."));
  session.add(edit("src/middleware.ts"), t.edit(file, "[ ] 1.", "[x] 1."));
  expect(codes()).toEqual(["done-without-change"]);
});

test("what a store of format 1 knew by a step's number follows that step", () => {
  const home = scratchHome();
  const store = path.join(home.configDir, "waypoint");
  fs.cpSync(path.join(import.meta.dirname, "../fixtures/store-1"), store, { recursive: true });
  // The plan's file was renumbered before this version first saw it.
  const record = path.join(store, "plans/59fad2319e59c9a34df61695.json");
  const stored = fs.readFileSync(record, "utf8");
  const file = home.plan(withFirstStep(JSON.parse(stored).data.latest.text));
  fs.writeFileSync(record, stored.replaceAll('"/home/dev/.claude/plans/limiter.md"', JSON.stringify(file)));

  for (const _opening of ["first", "second"]) {
    const { plans } = windowOn(home, { folders: null, recentDays: null, keepFinishedDays: 0 }).snapshot();
    const { steps, pulls } = plans.find(({ title }) => title === "Rate limiter");
    expect(steps).toHaveLength(5);
    expect(steps.filter(({ status }) => status === "skipped")).toMatchObject([
      { label: "4", title: "Migrate the quota table" },
    ]);
    expect(steps.find(({ line }) => line === pulls[0].step)).toMatchObject({ label: "2", title: "Token bucket" });
  }
});

test("a marker that the agent moves leaves the other steps' guesses and corrections", () => {
  const run = carrying(MARKED);
  run.session.add(run.edit("src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts", "docs/limits.md"));
  correct(run, 2, "skipped");
  expect(run.progress()).toBe("done done skipped >active");
  run.home.plan(MARKED.replace("[ ] 1.", "[x] 1."));
  run.session.add(t.edit(run.file, "[ ] 1.", "[x] 1."));
  expect(run.progress()).toBe("done done skipped >active");
  expect(run.plan().steps.map(({ basis }) => basis)).toEqual(["declared", "guessed", "declared", "guessed"]);
  expect(run.plan().steps.map((step) => isCorrectable(step, run.plan()))).toEqual([false, true, true, true]);
});

/** Saves the plan's file as the user does, a moment after all that has happened. */
function save(run, text) {
  const later = new Date(run.plan().activeAt + 1);
  fs.utimesSync(run.home.plan(text), later, later);
}

test.each([
  ["Finish", MARKED.replace("[ ] 2.", "[x] 2.")],
  ["Write Progress", MARKED.replace("[ ] 1.", "[x] 1.").replace("[ ] 2.", "[~] 2.")],
  ["finishing every step", MARKED.replaceAll("[ ]", "[x]")],
])("undoing %s restores the inferred progress", (_what, marked) => {
  const run = carrying(MARKED);
  run.session.add(run.edit("src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts"));
  const { steps } = run.plan();
  expect(run.progress()).toBe("done >active pending pending");
  save(run, marked);
  expect(run.plan().steps[1].basis).toBe("declared");
  save(run, MARKED);
  expect(run.plan().steps).toEqual(steps);
  expect(windowOn(run.home).snapshot().plans[0].steps).toEqual(steps);
});

test("a step that the user started is done once the agent has finished, also after an undo of Write Progress", () => {
  const run = carrying(MARKED);
  const started = MARKED.replace("[ ] 1.", "[~] 1.");
  save(run, started);
  expect(run.progress()).toBe(">active pending pending pending");
  run.session.add(
    run.edit("src/bucket.ts", "src/clock.ts", "src/index.ts", "src/middleware.ts"),
    t.bash("npm run db:migrate"),
    run.edit("docs/limits.md"),
    t.reply("All four steps are implemented."),
  );
  expect(run.progress()).toBe("done done done done");
  save(run, MARKED.replaceAll("[ ]", "[x]"));
  run.plan();
  save(run, started);
  expect(run.progress()).toBe("done done done done");
  save(run, started.replace("[ ] 2.", "[~] 2."));
  expect(run.progress()).toBe("done >active done done");
});

test("taking back the agent's own tick is no undo", () => {
  const run = carrying(MARKED);
  run.session.add(run.edit("src/bucket.ts", "src/clock.ts", "src/index.ts"), t.edit(run.file, "[ ] 1.", "[x] 1."));
  save(run, MARKED.replace("[ ] 1.", "[x] 1."));
  save(run, MARKED);
  expect(run.plan().steps[0]).toMatchObject({ status: "pending", basis: "declared" });
});

test("a marker that is set back overrules the work before it", () => {
  const run = carrying(MARKED.replace("[ ] 2.", "[x] 2."));
  run.session.add(run.edit("src/middleware.ts", "src/index.ts", "docs/limits.md"));
  const later = new Date(run.plan().activeAt + 1000);
  fs.utimesSync(run.home.plan(MARKED), later, later);
  expect(run.plan().steps[1]).toMatchObject({ status: "pending", basis: "declared" });
});
