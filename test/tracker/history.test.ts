import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { COMPARISONS } from "../../src/core/view/comparison";
import { planListOf, search } from "../../src/core/view/planList";
import { Scanner } from "../../src/tracker/scan/scanner";
import { carrying, UNMARKED } from "../support/carrying";
import { scopeOf } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const DAY = 86_400_000;
const PULL = "https://github.com/acme/shop-api/pull/41";

const recordIn = (window) => window.scanner.records.planRecord(window.snapshot().plans[0].id, expect.fail);

function cleanUp({ home, session }) {
  session.exit();
  for (const folder of ["plans", "projects"]) fs.rmSync(path.join(home.configDir, folder), { recursive: true });
}

const later = (home, days, scope = {}) => new Scanner(scopeOf(home, scope), () => Date.now() + days * DAY);
const titles = (scanner) => scanner.scan().plans.map(({ title }) => title);

test("a plan reads the same after Claude Code has deleted its file and transcript", () => {
  const run = carrying();
  run.session.add(run.edit("src/middleware.ts"), t.reply("Go on?"), t.prompt("Yes"), t.bash("gh pr create", PULL));
  const { onDisk, problem, activeAt, changedAt, ...before } = run.plan();
  cleanUp(run);
  expect(windowOn(run.home).snapshot().plans).toMatchObject([{ ...before, onDisk: false }]);
  for (const kept of [before.pulls, before.pauses, before.steps[1].evidence]) expect(kept).not.toEqual([]);
});

test("a new plan in the old file inherits nothing, and the old one keeps its text", () => {
  const { home, file, session, edit, window } = carrying();
  session.add(edit("src/bucket.ts"), t.bash("gh pr create", PULL), t.handoff({ summary: "Review it." }));
  window.snapshot();
  const next = "# Dark mode\n\n### 1. Colours\nEdit `src/bucket.ts`.\n\n### 2. Switch\n";
  home.plan(next);
  session.add(t.prompt("Next"), t.planMode(file), t.write(file, next), t.approval(next, file));
  const { plans, waits } = window.snapshot();
  expect(plans).toMatchObject([
    { title: "Dark mode", pulls: [], steps: [{ status: "pending" }, {}] },
    { text: UNMARKED, pulls: [{}] },
  ]);
  expect(waits).toEqual([]);
});

describe("keeping", () => {
  const everything = { recentDays: null };

  test("an unfinished plan leaves the window after two weeks, is never pruned, and can be recalled", () => {
    const run = carrying();
    const { id } = run.plan();
    cleanUp(run);
    expect(titles(later(run.home, 13))).toEqual(["Rate limiter"]);
    const scanner = later(run.home, 1000);
    expect(titles(scanner)).toEqual([]);
    scanner.inHand.show({ plan: id, session: null });
    expect(titles(scanner)).toEqual(["Rate limiter"]);
  });

  test("a finished plan is pruned by the setting, with its corrections", () => {
    const run = carrying(planText("Old", "x One"));
    run.window.scanner.writes.choose({ kind: "correct", plan: run.plan().id, step: "WP1", status: "done", at: 0 });
    cleanUp(run);
    expect(titles(later(run.home, 179, everything))).toEqual(["Old"]);
    expect(titles(later(run.home, 999, { ...everything, keepFinishedDays: 0 }))).toEqual(["Old"]);
    expect(titles(later(run.home, 181, everything))).toEqual(["Old"]);
    expect(titles(later(run.home, 189, everything))).toEqual([]);
    for (const folder of ["plans", "choices"])
      expect(fs.readdirSync(path.join(run.home.configDir, "waypoint", folder))).toEqual([]);
  });

  test("a forgotten plan stays away while its transcript lasts, until it is presented again", () => {
    const { file, session, window, plan } = carrying();
    window.scanner.writes.choose({ kind: "forget", plan: plan().id, at: plan().activeAt });
    session.add(t.planMode(file));
    expect(window.snapshot().plans).toEqual([]);
    expect(fs.existsSync(file)).toBe(true);
    session.add(t.present(UNMARKED, file));
    expect(window.snapshot().plans).toHaveLength(1);
  });
});

test.each([
  ["", ["Dark mode", "Rate limiter"]],
  ["RATE", ["Rate limiter"]],
  ["web finished", ["Dark mode"]],
  ["finished", ["Dark mode"]],
  ["unfinished", ["Rate limiter"]],
  ["2026-12 quota", ["Rate limiter"]],
  ["quota dark", []],
])("the library finds %j", (query, expected) => {
  const { home } = carrying();
  const text = planText("Dark mode", "x Colours");
  home.session({ cwd: path.join(home.home, "web") }).add(t.approval(text, home.plan(text, "dark")));
  const entries = planListOf(later(home, 0, { folders: null }).scan());
  expect(search(entries, query, () => "2026-12-25").map(({ entry }) => entry.title)).toEqual(expected);
});

test("the library names a worktree's plan by its repository", () => {
  const home = scratchHome();
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = (...args) => execFileSync("git", args, { cwd: home.workspace, env, stdio: "pipe" });
  git("init");
  git("-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "--allow-empty", "-m", "Start");
  git("worktree", "add", "../vienna");
  const text = planText("Dark mode", "x Colours");
  home.session({ cwd: path.join(home.home, "vienna") }).add(t.approval(text, home.plan(text, "dark")));
  const entries = planListOf(later(home, 0, { folders: null, trusted: false }).scan());
  expect(entries).toMatchObject([{ project: path.basename(home.workspace) }]);
});

describe("comparisons", () => {
  test("a revision is set against the last presentation, under its feedback", () => {
    const home = scratchHome();
    const [first, second] = [planText("Plan A", "  One"), planText("Plan A", "  One", "  Two")];
    const file = home.plan(second);
    const presented = t.present(first, file);
    const session = home.session().add(presented, t.rejection(presented, "Add a step"));
    expect(COMPARISONS.revision.compare(recordIn(windowOn(home)))).toBe("This plan has not been revised.");
    session.add(t.present(second, file));
    expect(COMPARISONS.revision.compare(recordIn(windowOn(home)))).toEqual({
      before: `> Your feedback:\n> Add a step\n\n${first}`,
      after: `> Your feedback:\n> Add a step\n\n${second}`,
    });
  });

  test("changes since approval leave out markers and pull request lines", () => {
    const { home, window } = carrying(planText("Plan A", "  One", "  Two"));
    home.plan(`${planText("Plan A", "x One", "~ Two")}- PR: ${PULL}\n`.replaceAll("\n", "\r\n"));
    expect(COMPARISONS.approval.compare(recordIn(window))).toMatch(/^Nothing but progress/);
    home.plan(planText("Plan A", "x One", "~ Three"));
    expect(COMPARISONS.approval.compare(recordIn(window))).toEqual({
      before: "# Plan A\n\n### WP1: One\n\n### WP2: Two\n",
      after: "# Plan A\n\n### WP1: One\n\n### WP2: Three\n",
    });
  });
});

test("what the user types after Esc is their feedback", () => {
  const home = scratchHome();
  const [first, second] = [planText("Plan A", "  One"), planText("Plan A", "  One", "  Two")];
  const call = t.present(first, home.plan(first));
  const session = home.session().add(t.prompt("Plan"), call, t.rejection(call), t.interrupt());
  session.add(t.prompt("Add a step"), t.reply("Which?"), t.prompt("Two"), t.present(second, home.plan(second)));
  expect(COMPARISONS.revision.compare(recordIn(windowOn(home)))).toEqual({
    before: `> Your feedback:\n> Add a step\n\n${first}`,
    after: `> Your feedback:\n> Add a step\n\n${second}`,
  });
});

test.each([
  ["cafe", "Café menu", "", null],
  ["CAFÉ", "Cafe menu", "", null],
  ["café", "Cafe\u0301 menu", "", null],
  ["creme", "Menu", "One\nAdd crème", "Add crème"],
])("the search for %s ignores accents (%#)", (query, title, text, excerpt) => {
  const entries = [title, "Other"].map((title, index) => ({ title, text: index ? "" : text, project: "shop" }));
  expect(search(entries, query, () => "today")).toMatchObject([{ entry: { title }, excerpt }]);
});
