import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { trackKey } from "../../src/core/progress/choice";
import { Scanner } from "../../src/tracker/scan/scanner";
import { put, scopeOf, tick } from "../support/configDir";
import { planText, scratchHome, statuses, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const LIMITER = planText("Rate limiter", "  Core", "  Rollout");
const EXPORT = planText("CSV export", "  Cursor", "  Encoder", "  Route");
const PR = "https://github.com/acme/shop-api/pull/41";

function approved(home = scratchHome()) {
  const file = home.plan(LIMITER);
  const session = home.session({ slug: "plan" }).live();
  session.add(t.prompt("Plan it"), t.planMode(file), t.write(file, LIMITER), t.approval(LIMITER, file));
  return { home, file, session };
}

test("a plan keeps one id from its first write to its approval, in every window", () => {
  const home = scratchHome();
  const [file, session, window] = [home.plan("# Idea"), home.session().live(), windowOn(home)];
  const seen = () => window.status().plans.map(({ id, stage }) => [id, stage]);
  session.add(t.prompt("Plan it"), t.planMode(file), t.write(file, "# Idea"));
  const [[id]] = seen();
  const first = t.present("# Idea", file);
  session.add(first, t.rejection(first, "More detail"));
  expect(seen()).toEqual([[id, "draft"]]);
  session.add(t.write(home.plan(LIMITER), LIMITER), t.approval(LIMITER, file));
  expect(seen()).toEqual([[id, "approved"]]);
  expect(statusIn(home).plans[0].id).toBe(id);
});

test("leaving plan mode is no approval, and a failed presentation is none at all", () => {
  const home = scratchHome();
  const [file, failed] = [home.plan(LIMITER), t.present(LIMITER, home.planPath())];
  home
    .session()
    .add(
      t.planMode(file),
      t.write(file, LIMITER),
      t.attachment("plan_mode_exit", { planFilePath: file }),
      failed,
      t.failure(failed, "You are not in plan mode"),
    );
  expect(statusIn(home).plans).toMatchObject([{ stage: "unknown" }]);
});

describe("entering plan mode again", () => {
  test("freezes the approved text until the next presentation", () => {
    const { home, file, session } = approved();
    session.add(t.edit(file, "[ ] WP1", "[x] WP1"), t.planMode(file), t.write(home.plan(EXPORT), EXPORT));
    const { plans, problems } = statusIn(home);
    expect([plans.length, plans[0].title, statuses(plans[0]), problems]).toEqual([
      1,
      "Rate limiter",
      "done pending",
      [],
    ]);
  });

  test("gives a revision when the title survives", () => {
    const { home, file, session } = approved();
    const { id } = statusIn(home).plans[0];
    const revised = planText("Rate limiter", "  Other", "  Steps", "  Wholly");
    session.add(t.planMode(file), t.write(home.plan(revised), revised), t.approval(revised, file));
    expect(statusIn(home).plans.map((plan) => [plan.id, plan.steps.length])).toEqual([[id, 3]]);
  });

  test("gives a new plan that inherits nothing otherwise", () => {
    const { home, file, session } = approved();
    session.add(
      t.pullLink(PR),
      t.planMode(file),
      t.write(home.plan(EXPORT), EXPORT),
      t.approval(EXPORT, file),
      t.pullLink(PR),
    );
    expect(statusIn(home).plans.map(({ title, pulls }) => [title, pulls.length])).toEqual([
      ["CSV export", 0],
      ["Rate limiter", 1],
    ]);
  });
});

test("a write in the same message as the presentation is what was presented", () => {
  const home = scratchHome();
  const file = home.planPath();
  const [write, present] = [
    t.call("Write", { file_path: file, content: LIMITER }, "m"),
    t.call("ExitPlanMode", { plan: "# Old", planFilePath: file }, "m"),
  ];
  home.session().add(t.planMode(file), write, present, t.result(write)).waiting();
  expect(statusIn(home)).toMatchObject({ plans: [{ title: "Rate limiter" }], waiting: [{ kind: "approval" }] });
});

test("a continuation whose planning session is gone has a plan with no path, until it edits the file", () => {
  const home = scratchHome();
  const session = home.session({ slug: "plan" }).add(t.continuation(LIMITER, "gone"));
  expect(statusIn(home).plans).toMatchObject([{ path: null, stage: "approved", title: "Rate limiter" }]);
  const file = home.plan(LIMITER.replace("[ ]", "[~]"));
  session.add(t.edit(file, "[ ]", "[~]"));
  expect(statusIn(home).plans).toMatchObject([{ path: file, steps: [{ status: "active" }, {}] }]);
});

test.each([
  ["edits its file", (file) => t.edit(file), true],
  ["is told its path", (file) => t.prompt(`Go on with ${file}.`), true],
  ["is told its path with an @ and a ~", () => t.prompt("Go on with @~/.claude/plans/plan.md"), true],
  ["only reads it", (file) => t.tool("Read", { file_path: file }), false],
  ["is told of another file", () => t.prompt("See my-plan.md"), false],
])("a session that %s", (_, entries, joins) => {
  const { home, file } = approved();
  const other = home.session().add(t.prompt("Hello"), entries(file));
  expect(statusIn(home).plans[0].sessions.includes(other.id)).toBe(joins);
});

test("a plan outlives its file and its transcript", () => {
  const { home, file, session } = approved();
  session.add(t.pullLink(PR)).exit();
  home.plan(LIMITER.replace("[ ]", "[x]"));
  const [before] = statusIn(home).plans;
  fs.rmSync(file);
  fs.rmSync(session.transcript);
  const after = statusIn(home);
  expect([statuses(before), after.plans]).toEqual(["done pending", [before]]);
  expect(after.problems).toEqual(["The plan file plan.md is gone. This is its last known text."]);
});

test("an unchanged record is not written again", () => {
  const { home } = approved();
  const folder = path.join(home.configDir, "waypoint", "plans");
  const inodes = () =>
    statusIn(home) && fs.readdirSync(folder).map((name) => fs.statSync(path.join(folder, name)).mtimeMs);
  expect(inodes()).toEqual(inodes());
});

test("a plan tracked by hand shows in every window until that is taken back", () => {
  const home = scratchHome();
  const file = put(path.join(home.workspace, "PLAN.md"), planText("By hand", "x One", "! Two"));
  const { scanner } = windowOn(home);
  scanner.writes.choose({ kind: "track", path: file, cwd: home.workspace, session: null, at: tick() });
  expect(statusIn(home)).toMatchObject({
    plans: [{ title: "By hand", stage: "unknown" }],
    waiting: [{ kind: "step", session: null, text: "WP2 Two is blocked on you." }],
  });
  expect(statusIn(home, { folders: [path.join(home.home, "elsewhere")] }).plans).toEqual([]);
  scanner.writes.undoChoice(trackKey(file));
  expect(statusIn(home).plans).toEqual([]);
});

test("two plans that both open with # Context are two plans", () => {
  const home = scratchHome();
  const session = home.session().live();
  for (const text of [planText("Context", "  Core", "  Rollout"), planText("Context", "  Cursor", "  Encoder")])
    session.add(t.prompt("Plan"), t.approval(text, home.plan(text)));
  expect(statusIn(home).plans.map(({ steps }) => steps[0].title)).toEqual(["Cursor", "Core"]);
});

test("a session's plan that is also tracked by hand stays the same plan once the session is old", () => {
  const { home, file, session } = approved();
  const window = windowOn(home);
  window.scanner.writes.choose({ kind: "track", path: file, cwd: home.workspace, session: null, at: tick() });
  const [{ id }] = window.status().plans;
  session.exit();
  const later = new Scanner(scopeOf(home), () => Date.now() + 30 * 86_400_000);
  expect(later.scan().plans.map((plan) => plan.id)).toEqual([id]);
});
