import path from "node:path";
import { describe, expect, test } from "vitest";
import { asLabel, asMessage } from "../../src/core/base/escape";
import { snapshotOf } from "../../src/core/queue/snapshot";
import { statusLine } from "../../src/core/view/statusLine";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const pr = (number) => `https://github.com/acme/shop-api/pull/${number}`;

function working(home, text) {
  return home
    .session()
    .live("busy")
    .add(t.prompt("Plan"), t.approval(text, home.plan(text)));
}

describe("the panel follows", () => {
  test("the session last prompted, however busy the others are, unless a terminal or a pin says otherwise", () => {
    const home = scratchHome();
    const first = home.session().live("busy").add(t.prompt("first"));
    const second = home.session().live("busy").add(t.prompt("second"));
    first.add(t.bash("make"), t.taskNotification());
    const title = (interest) => windowOn(home).panel(interest).headline.title;
    expect(title({})).toBe("second");
    expect(title({ inTerminal: first.id })).toBe("first");
    expect(title({ inTerminal: first.id, pinned: { kind: "session", id: second.id } })).toBe("second");
    expect(title({ pinned: { kind: "plan", id: "gone" } })).toBe("second");
  });

  test("the plan through /clear, until the new session is prompted for something else", () => {
    const home = scratchHome();
    working(home, planText("Limiter", "~ Core")).exit();
    const cleared = home.session().live();
    const title = () => windowOn(home).panel({ inTerminal: cleared.id }).headline.title;
    expect(title()).toBe("Limiter");
    cleared.add(t.prompt("Fix a typo"));
    expect(title()).toBe("Fix a typo");
  });
});

test("the status bar says that there is no session only once everything has been read", () => {
  const scan = windowOn(scratchHome()).scanner.scan();
  const details = (read) =>
    statusLine(
      snapshotOf(read, () => undefined, []),
      { plan: null, session: null },
    ).details;
  expect(details(null)).toEqual(["Reading Claude Code's files…"]);
  expect(details({ ...scan, reading: 40 })).toEqual(["Reading Claude Code's files…"]);
  expect(details(scan)).toEqual(["No Claude Code session here yet"]);
});

test("progress counts done and skipped steps, and rounds down", () => {
  const home = scratchHome();
  const session = working(home, planText("Limiter", "x A", "- B", "~ C\n- [x] one\n- [ ] two"));
  const window = windowOn(home);
  expect(window.panel().headline).toMatchObject({ caption: "WP3 · 2 of 3 done", progress: { percent: 66 } });
  expect(window.panel().steps[2]).toMatchObject({ current: true, tally: { done: 1, total: 2 } });
  expect(window.statusLine()).toMatchObject({ text: "WP3 · 2 of 3 done", needsYou: 0 });
  session.add(t.call("Bash", { command: "make" })).waiting();
  expect(window.statusLine().text).toBe("WP3 · 2 of 3 done · 1 needs you");
});

test("pull requests that need the user come first, finished ones last, and a signed-out one offers Sign in", () => {
  const home = scratchHome();
  home
    .session()
    .live()
    .add(
      t.prompt("Ship"),
      [1, 2, 3, 4, 5].map((number) => t.pullLink(pr(number))),
    );
  const seen = (name, move) => ({ title: name, need: { name, move, details: [] }, at: 5 });
  const states = {
    1: { seen: seen("ci failed", "agent"), problem: { cause: "offline", message: "github.com cannot be reached." } },
    2: { seen: seen("merged", "none") },
    3: { seen: seen("ready to merge", "you") },
    4: { problem: { cause: "signed-out", message: "" } },
    5: { seen: seen("closed", "none") },
  };
  const { pulls, problems } = windowOn(home, {}, (pull) => ({
    pull,
    seen: null,
    problem: null,
    ...states[pull.number],
  })).panel();
  expect(pulls.rows).toMatchObject([
    { need: "ready to merge", staleSince: null },
    { need: "CI failed", staleSince: 5 },
    { need: "signed out", actions: [{ label: "Sign in" }] },
    { need: "merged", over: true },
    { need: "closed", over: true },
  ]);
  expect(pulls.caption).toBe("2 open, 1 merged, 1 closed, 1 unknown");
  expect(problems).toEqual(["github.com cannot be reached."]);
});

test("a merged pull request says so on its step, and has a row in a session with no plan", () => {
  const seen = { title: "Core", need: { name: "merged", move: "none", details: [] }, at: 5 };
  const merged = (pull) => ({ pull, seen, problem: null });
  const [planned, planless] = [scratchHome(), scratchHome()];
  working(planned, planText("Limiter", `x Core\n- PR: ${pr(1)}`, "~ Docs"));
  planless
    .session()
    .live()
    .add(t.prompt("Fix it"), t.pullLink(pr(1)));
  expect(windowOn(planned, {}, merged).panel()).toMatchObject({
    steps: [{ pulls: [{ label: "#1 merged" }] }, {}],
    pulls: { rows: [] },
  });
  expect(windowOn(planless, {}, merged).panel().pulls).toMatchObject({
    rows: [{ title: "Core", need: "merged" }],
    caption: "1 merged",
  });
});

test.each([
  [{ cause: "rejected" }, "token rejected", ["Sign in"]],
  [{ cause: "no-access" }, "no access", ["Sign in"]],
  [{ cause: "not-found" }, "not found", ["Sign in"]],
  [{ cause: "http-error", status: 503 }, "server error (HTTP 503)", []],
  [{ cause: "http-error", status: 400 }, "request refused (HTTP 400)", []],
  [{ cause: "unreadable" }, "unreadable reply", []],
])("%j reads %j and offers %j", (problem, need, labels) => {
  const home = scratchHome();
  home
    .session()
    .live()
    .add(t.prompt("Fix it"), t.pullLink(pr(1)));
  const window = windowOn(home, {}, (pull) => ({ pull, seen: null, problem: { ...problem, message: "Why." } }));
  expect(window.panel()).toMatchObject({
    pulls: { rows: [{ need, actions: labels.map((label) => ({ label })) }] },
    problems: ["Why."],
  });
  expect(window.status().pulls).toMatchObject([{ url: pr(1), need: null, problem: { cause: problem.cause } }]);
});

test("each empty state says why, and where Waypoint looked", () => {
  const home = scratchHome();
  const empty = (scope) => windowOn(home, scope).panel().empty;
  expect(empty({ configDirs: [path.join(home.home, "none")] })).toMatchObject({
    reason: expect.stringContaining("does not exist"),
    lookedIn: [path.join("~", "none")],
  });
  expect(empty({ folders: [] }).reason).toBe("No folder is open.");
  expect(empty({}).lookedIn).toEqual([path.join("~", ".claude"), path.join("~", "shop-api")]);
  working(home, "# Just prose");
  expect(empty({}).reason).toContain("no steps");
});

test("foreign text draws no icon and makes no link", () => {
  expect(asLabel("$(alert) a\nb")).not.toMatch(/\$\(|\n/);
  expect(asMessage("[run](command:x)")).not.toMatch(/\]\(/);
});
