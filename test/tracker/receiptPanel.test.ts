import { describe, expect, test } from "vitest";
import { snapshotOf } from "../../src/core/queue/snapshot";
import { verdictFactsOf } from "../../src/core/receipt/verdict";
import { panelView } from "../../src/core/view/panel/panelView";
import { queriesFor, revisionOf } from "../../src/core/view/panel/spans";
import { planText, scratchHome, windowOn } from "../support/scan";
import { approval, ask, bash, call, prompt, reply, say } from "../support/transcript";

function focusOn(...entries) {
  const home = scratchHome();
  const written = home.session().add(prompt("Fix it"), ...entries);
  const window = windowOn(home);
  const snapshot = window.snapshot();
  const focus = { session: snapshot.sessions[0], plan: snapshot.plans[0] ?? null, pinned: false };
  return { snapshot, focus, written, window };
}
const planned = () => focusOn(approval(planText("Limiter", "x Core", "~ Rollout"), "/plans/limiter.md"));

const file = (name, rest = {}) => ({
  name,
  path: `/repo/${name}`,
  status: "modified",
  renamedFrom: null,
  known: "whole",
  added: 2,
  removed: 1,
  ...rest,
});
const run = (command, outcome, at, rest = {}) => ({
  command,
  outcome,
  at,
  call: `call ${at}`,
  session: "s",
  kinds: ["test"],
  source: "command",
  folder: null,
  failures: null,
  editsSince: 0,
  ...rest,
});
const EMPTY = {
  verdictFacts: verdictFactsOf([], [], []),
  files: [],
  steps: [],
  checks: [],
  commits: [],
  changedAfterCommit: [],
  findings: [],
  unseen: [],
};

function viewOf(parts, { span = null, inSpan = parts, on = focusOn(), problem = null } = {}) {
  const queries = queriesFor(on.focus, span, () => 5);
  const receipt = (query, own) => own && { ...EMPTY, query, ...own };
  const receipts = { queries, whole: receipt(queries.whole, parts), inSpan: receipt(queries.inSpan, inSpan), problem };
  return panelView(on.snapshot, on.focus, { layout: "auto", home: "/home/me", receipts });
}

describe("checks", () => {
  test("are one for each kind, with what fails now first", () => {
    const checks = [
      run("npm run lint", "failed", 1, { kinds: ["lint"], failures: 2, isUnresolved: true }),
      run("npm test", "failed", 2, { editsSince: 2 }),
      run("npm test", "passed", 3, { editsSince: 1 }),
      run("tsc -b", "unknown", 4, { kinds: ["build", "types"] }),
    ];
    const { checks: rows, earlierRuns } = viewOf({ checks });
    expect(rows.map(({ kinds, icon, note }) => [kinds, icon.tone, note])).toEqual([
      ["Lint", "bad", "2 failed"],
      ["Tests", "attention", "stale: 1 edit since"],
      ["Types and build", "muted", "unknown"],
    ]);
    expect(earlierRuns.rows).toMatchObject([{ open: { kind: "openOutput", session: "s", call: "call 2" } }]);
  });

  test("read “not checked” only where something changed", () => {
    expect(viewOf({ files: [file("a.ts")] }).checks).toMatchObject([{ note: "not checked", open: null }]);
    expect(viewOf({}).checks).toEqual([]);
  });

  test("stay when the chosen span holds none", () => {
    const whole = { files: [file("a.ts")], checks: [run("npm test", "passed", 1, { editsSince: 1 })] };
    const view = viewOf(whole, { span: "turn", inSpan: {} });
    expect(view.checks).toMatchObject([{ command: "npm test", note: "stale: 1 edit since" }]);
    expect(view.changes).toMatchObject({ span: "turn", summary: "None in the last turn", review: null });
  });
});

describe("changes", () => {
  test("say what became of each file, and how much of it is known", () => {
    const files = [
      file("src/a.ts"),
      file("b.ts", { known: "hunks" }),
      file("old.ts", { status: "deleted", known: "nothing", added: 0, removed: 0 }),
      file("lib/c.ts", { status: "renamed", renamedFrom: "src/c.ts" }),
      file("/home/me/notes/logo.png", { path: "/home/me/notes/logo.png", known: "nothing", added: 0, removed: 0 }),
    ];
    const rows = viewOf({ files }).changes.files;
    expect(rows.map(({ name, folder, note, lines }) => [name, folder, note, lines?.added])).toEqual([
      ["a.ts", "src", "", 2],
      ["b.ts", "", "hunks only", 2],
      ["old.ts", "", "removed", undefined],
      ["c.ts", "lib", "moved from src/c.ts", 2],
      ["logo.png", "~/notes", "no diff", undefined],
    ]);
  });

  test("open the diff of the chosen span", () => {
    const { changes } = viewOf({ files: [file("a.ts")] }, { span: "since" });
    const query = { subject: { kind: "session" }, span: { kind: "since", at: 5 } };
    expect(changes.files[0].open).toMatchObject({ kind: "openDiff", query, path: "/repo/a.ts" });
    expect(changes.review.intent).toMatchObject({ kind: "openDiff", query, path: null });
  });

  test("of 5,000 files are capped, and counted in full", () => {
    const { changes } = viewOf({ files: Array.from({ length: 5000 }, (_, n) => file(`${n}.ts`)) });
    expect(changes.files).toHaveLength(100);
    expect(changes).toMatchObject({ moreFiles: 4900, summary: "5000 files", lines: { added: 10_000, removed: 5000 } });
  });

  test("end with the commits, what came after them, and what cannot be seen", () => {
    const commits = [
      { sha: "a41c9e2f00", subject: "First", push: "pushed" },
      { sha: null, subject: "Second", push: "no push seen" },
    ];
    expect(viewOf({ commits, changedAfterCommit: ["a.ts"], unseen: ["A script ran."] }).changes).toMatchObject({
      commits: [
        { sha: "a41c9e2", subject: "First", push: "pushed" },
        { sha: "", subject: "Second", push: "no push seen" },
      ],
      afterCommit: { text: "1 file changed after it", names: ["a.ts"] },
      unseen: ["A script ran."],
    });
  });

  test("offer the plan's span only with a plan, and start with the widest", () => {
    const parts = { files: [file("a.ts")] };
    const spansOf = ({ changes }) => [changes.span, changes.spans.map(({ name }) => name).join(" ")];
    expect(spansOf(viewOf(parts, { span: "plan" }))).toEqual(["session", "turn since session"]);
    expect(spansOf(viewOf(parts, { on: planned() }))).toEqual(["plan", "turn since session plan"]);
  });

  test("can still be chosen for a session whose plan has changed nothing yet", () => {
    const { changes } = viewOf({}, { on: planned(), span: "session", inSpan: { files: [file("a.ts")] } });
    expect(changes.files).toHaveLength(1);
  });
});

test("a step has its own lines, whatever the span", () => {
  const on = planned();
  const { line } = on.focus.plan.steps[1];
  const { steps } = viewOf({ steps: [{ line, added: 22, removed: 17, files: [] }] }, { on, span: "turn", inSpan: {} });
  const query = { subject: { kind: "plan", id: on.focus.plan.id }, span: { kind: "step", line } };
  expect(steps.map(({ changes }) => changes)).toMatchObject([null, { added: 22, removed: 17, open: { query } }]);
});

describe("worth a look", () => {
  const finding = (code, show) => ({ code, key: code, message: code, proof: "", show });
  const failing = finding("ended-failing", { kind: "output", session: "s", call: "call 1" });
  function keysOf(kinds, dismissedKeys = []) {
    const on = planned();
    on.focus.plan = { ...on.focus.plan, findings: [finding("reported-with-failing-test", { kind: "session" })] };
    on.snapshot.dismissedKeys = dismissedKeys;
    const parts = { findings: [failing], checks: [run("make", "failed", 1, { kinds })] };
    return viewOf(parts, { on }).findings.map(({ key }) => key);
  }

  test("has one row for a failing test, and none once that is dismissed", () => {
    expect(keysOf(["test"])).toEqual(["ended-failing"]);
    expect(keysOf(["test"], ["ended-failing"])).toEqual([]);
  });

  test("has both rows where another check failed", () => {
    expect(keysOf(["lint"])).toEqual(["ended-failing", "reported-with-failing-test"]);
  });

  test.each([
    ["working", "busy", 20, 0],
    ["waiting", "permission", 20, 0],
    ["working", "busy", 5, 1],
    ["working", "background", 20, 1],
    ["idle", "idle", 20, 1],
    ["ended", null, 20, 1],
  ])("of a session that is %s (%s), prompted at 10, a failure at %i has %i rows", (state, activity, at, rows) => {
    const on = focusOn();
    const session = { ...on.focus.session, state, promptedAt: 10, registration: activity && { activity } };
    on.snapshot.sessions = [session];
    const findings = [{ ...failing, cause: { session: session.id, at } }];
    expect(viewOf({ findings }, { on }).findings).toHaveLength(rows);
  });

  test("learns of dismissals from the scan", () => {
    const scan = { sessions: [], plans: [], dismissed: ["ended-failing"] };
    expect(snapshotOf(scan, () => undefined, []).dismissedKeys).toEqual(["ended-failing"]);
  });
});

test("a finding sits on its file or its failed check, and elsewhere on no row", () => {
  const findings = [
    { kind: "change", path: "/repo/b.ts" },
    { kind: "output", call: "call 1" },
    { kind: "change", path: "/repo/unlisted.ts" },
  ].map((show, key) => ({ key, message: "", proof: "", show }));
  const checks = [run("npm test", "failed", 1, { isUnresolved: true })];
  expect(viewOf({ findings, checks, files: [file("a.ts"), file("b.ts")] }).findings.map(({ place }) => place)).toEqual([
    { list: "files", position: 1 },
    { list: "checks", position: 0 },
    null,
  ]);
});

test("a draft has no percentage, and shows what its session did before", () => {
  const on = focusOn(call("ExitPlanMode", { plan: planText("Limiter", "  Core", "  Rollout") }));
  expect(viewOf({ files: [file("a.ts")] }, { on })).toMatchObject({
    headline: { caption: "Draft · 2 steps", progress: null },
    changes: { span: "session", summary: "1 file" },
  });
});

test("a finding stays on its failed check after later edits", () => {
  const findings = [{ key: "a", message: "", proof: "", show: { kind: "output", call: "call 1" } }];
  const checks = [run("npm test", "failed", 1, { isUnresolved: true, editsSince: 2 })];
  expect(viewOf({ findings, checks }).findings).toMatchObject([{ place: { list: "checks", position: 0 } }]);
});

test("a session at a dialog gets no advice to press a key", () => {
  const on = focusOn(ask("Which store?", "Redis", "Memory"));
  on.written.waiting("input needed");
  const snapshot = on.window.snapshot();
  const view = viewOf({}, { on: { ...on, snapshot, focus: { ...on.focus, session: snapshot.sessions[0] } } });
  expect(view).toMatchObject({ waits: [{ brief: "Which store?" }], empty: null });
});

test("a run of no tests says so", () => {
  const checks = [run("npm test", "unknown", 1, { ranNoTest: true })];
  expect(viewOf({ checks }).checks).toMatchObject([{ note: "no test ran" }]);
});

test("neither the words before an approval nor a title's “Plan:” are shown", () => {
  const on = focusOn(say("Here is the plan."), approval(planText("Plan: Limiter", "~ Core"), "/plans/limiter.md"));
  expect(viewOf({}, { on })).toMatchObject({ headline: { title: "Limiter" }, activity: { lastWords: "" } });
});

test("the advice on plans gives way to a receipt, and to one that is being read", () => {
  expect(viewOf({ files: [file("a.ts")] }).empty).toBeNull();
  expect(viewOf(null).empty).toBeNull();
  expect(viewOf({}).empty.reason).toBe("This session has no plan or tasks.");
  expect(viewOf(null, { problem: "No." })).toMatchObject({ empty: { lookedIn: [] }, problems: ["No."] });
});

test("the advice on plans gives way to a question in the last words", () => {
  const home = scratchHome();
  home.session().add(prompt("Add a limiter"), reply("Should I roll it out now, or wait for Monday?")).live("idle");
  expect(windowOn(home).panel()).toMatchObject({ waits: [{}], empty: null });
});

test("the branch line names the worktree, and the last words lose their markup", () => {
  const home = scratchHome();
  const session = home.session({ gitBranch: "fix/upload", cwd: `${home.workspace}/.claude/worktrees/upload` });
  session.add(prompt("Fix it"), say("Looking."), reply("## Done\n\nThe `retry` **waits**.")).live("idle");
  expect(windowOn(home).panel().activity).toMatchObject({
    place: "fix/upload · worktree upload",
    state: "idle",
    lastWords: "Done The retry waits.",
  });
});

test("the revision changes with an append, and not without", () => {
  const { snapshot, focus, written, window } = focusOn();
  const before = revisionOf(snapshot, focus);
  expect(revisionOf(window.snapshot(), focus)).toBe(before);
  written.add(bash("npm test"));
  expect(revisionOf(window.snapshot(), focus)).not.toBe(before);
});
