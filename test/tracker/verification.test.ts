import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { focusOf } from "../../src/core/view/focus";
import { statusMarkdown } from "../../src/core/view/markdown";
import { checkRows } from "../../src/core/view/panel/checkRows";
import { statusOf } from "../../src/core/view/status";
import { carrying, failing, UNMARKED } from "../support/carrying";
import * as t from "../support/transcript";

const planWith = (...items) => UNMARKED.replace("Run `npm test`.", items.map((item) => `- ${item}`).join("\n"));
const passing = (command) => t.tool("Bash", { command }, "");
const inBackground = (command) => t.tool("Bash", { command, run_in_background: true }, "", { backgroundTaskId: "b1" });
const EDIT = "edit";

test.each([
  ["npm test", "never run", []],
  [
    "npm test",
    "passed",
    [
      [failing, "npm test"],
      [passing, "npm test"],
    ],
  ],
  [
    "npm test",
    "failed",
    [
      [passing, "npm test"],
      [failing, "npm test"],
    ],
  ],
  [
    "npm test",
    "stale",
    [
      [passing, "npm test"],
      [EDIT, "src/bucket.ts"],
    ],
  ],
  [
    "npm test",
    "passed",
    [
      [passing, "npm test"],
      [EDIT, "docs/limits.md"],
    ],
  ],
  [
    "npm test",
    "failed",
    [
      [failing, "npm test"],
      [EDIT, "src/bucket.ts"],
    ],
  ],
  ["npm test", "unknown", [[passing, "npm test | wc -l"]]],
  ["npm test", "never run", [[passing, "npm test -- bucket"]]],
  [
    "npm test",
    "failed",
    [
      [passing, "npm test"],
      [failing, "npm test -- bucket"],
    ],
  ],
  ["npm test", "never run", [[passing, "cd web && npm test"]]],
  ["npm test", "passed", [[passing, "cd .worktrees/limits && npm test"]]],
  ["cd web && npm test", "passed", [[passing, "cd web && npm test"]]],
  ["pytest tests/a.py", "passed", [[passing, "pytest -q"]]],
  ["pytest tests/a.py", "unknown", [[failing, "pytest -q"]]],
  [
    "pytest tests/a.py",
    "passed",
    [
      [passing, "pytest tests/a.py"],
      [failing, "pytest -q"],
    ],
  ],
  ["npm run verify", "never run", [[passing, "npm test"]]],
  ["npm run verify", "passed", [[passing, "npm run verify"]]],
  [
    "node smoke.js",
    "never run",
    [
      [passing, "node other.js"],
      [passing, "echo node smoke.js > a"],
    ],
  ],
  ["node smoke.js", "passed", [[passing, "node smoke.js && node other.js"]]],
  ["node smoke.js", "failed", [[failing, "node smoke.js"]]],
  [
    "node smoke.js",
    "stale",
    [
      [passing, "node smoke.js"],
      [EDIT, "src/bucket.ts"],
    ],
  ],
  ["node smoke.js", "unknown", [[passing, "node smoke.js | tail"]]],
  ["node smoke.js", "unknown", [[passing, "node smoke.js || true"]]],
  ["node smoke.js", "unknown", [[failing, "node other.js && node smoke.js"]]],
  ["node smoke.js", "unknown", [[inBackground, "node smoke.js"]]],
])("%s is %s (%#)", (command, state, work) => {
  const { session, window, edit } = carrying(planWith(`\`${command}\``));
  for (const [does, what] of work) session.add(does === EDIT ? edit(what) : does(what));
  expect(window.status().plans[0].verification).toEqual([{ line: 18, kind: "command", text: command, state }]);
});

test("the panel counts what passed, opens its output, and leaves the percentage alone", () => {
  const { session, window } = carrying(planWith("`npm test`", "`npm run lint`", "Flood it", "[x] Read the logs"));
  const before = window.panel().headline.progress;
  session.add(passing("npm test"));
  const { verification, headline } = window.panel();
  expect(verification).toMatchObject({ progress: "2 of 4", forYou: 1 });
  expect(verification.rows.map(({ note, open }) => [note, open.kind])).toEqual([
    ["", "openOutput"],
    ["not run yet", "openPlanFile"],
    ["", "openPlanFile"],
    ["ticked in the plan", "openPlanFile"],
  ]);
  expect(headline.progress).toEqual(before);
});

test("a command whose outcome is unknown names the wider run that took it in", () => {
  const { session, window } = carrying(planWith("`pytest tests/unit`"));
  session.add(failing("pytest"));
  expect(window.panel().verification.rows).toMatchObject([{ note: "as part of pytest · unknown" }]);
});

test("a tick outlasts edits elsewhere in the plan, and reaches the JSON and the Markdown", () => {
  const { window, plan, file } = carrying(planWith("Flood it", "Wait a minute"));
  const { item } = window.panel().verification.rows[0].tick.toggle;
  const reviewed = new Map([[item.key, item.changedAt]]);
  writeFileSync(
    file,
    planWith("`npm test`", "Wait an hour", "[ ] Flood it").replace("## Changes", "Why.\n\n## Changes"),
  );
  expect(checkRows(null, plan(), reviewed).verification.rows.map(({ done }) => done)).toEqual([false, false, true]);
  const snapshot = window.snapshot();
  expect(statusOf(snapshot, reviewed).plans[0].verification[2].state).toBe("ticked");
  expect(statusMarkdown(snapshot, focusOf(snapshot, { pinned: null, inTerminal: null }), reviewed)).toContain(
    "**Verification**\n\n- [ ] npm test (never run)\n- [ ] Wait an hour (by hand)\n- [x] Flood it (by hand)",
  );
});

test.each([
  ["node bad.js", 0, "failed"],
  ["node bad.js", 1, "passed"],
  ["node bad.js", 2, "failed"],
  ["npm test", 0, "failed"],
  ["npm test", 1, "passed"],
])("%s, which is to exit with 1, exits with %i and has %s", (command, code, state) => {
  const { session, window } = carrying(planWith(`\`${command}\` exits with code 1`));
  session.add(code === 0 ? passing(command) : failing(command, code));
  expect(window.status().plans[0].verification).toMatchObject([{ text: command, state }]);
});

test("a copied status has a failure from a turn after the plan's end", () => {
  const { session, window, edit, plan } = carrying(
    "# Kiln\n\n### Step 1: Cone\nChange `src/a.ts`.\n\n### Step 2: Soak\nChange `src/b.ts`.\n\n## Verification\n\n- `npm test`\n",
  );
  session.add(edit("src/a.ts"), edit("src/b.ts"), passing("npm test"), t.reply("All steps are done."));
  expect(plan().finished).toBe(true);
  session.add(t.prompt("Now rename the logger"), edit("src/logger.ts"), failing("npm test"));
  const snapshot = window.snapshot();
  expect(
    statusMarkdown(snapshot, focusOf(snapshot, { pinned: { kind: "plan", id: plan().id }, inTerminal: null })),
  ).toContain("- [ ] npm test (failed)");
});

test.each([
  [
    "a whole table",
    "| Layer | What |\n|---|---|\n| **Unit** | Buckets |\n| Load | Bursts |",
    "| layer | what | |---|---| | unit | buckets | | load | bursts |",
  ],
  ["a label over a block", "1. Create a task:\n   ```sh\n   open /tasks\n   open /new\n   ```", "create a task"],
])("a tick that the last release stored on %s holds for its rows, and can be taken back", (_what, text, wording) => {
  const { plan } = carrying(UNMARKED.replace("Run `npm test`.", `${text}\n\nWait a minute.`));
  const key = `verification ${plan().id} manual ${wording}`;
  const { rows } = checkRows(null, plan(), new Map([[key, 0]])).verification;
  expect(rows.map(({ done }) => done)).toEqual([true, true, false]);
  expect(rows[1].tick.toggle).toMatchObject({ item: { key }, isReviewed: false });
});

test("a tick on an item does not tick the rows under a label that reads the same", () => {
  const { plan } = carrying(planWith("Sign in", "Sign in:\n  - As a guest"));
  const { rows } = checkRows(null, plan(), new Map([[plan().verification[0].key, 0]])).verification;
  expect(rows.map(({ text, done }) => `${text} ${done}`)).toEqual(["Sign in true", "As a guest false"]);
});

test("a tick that was given to a command as a manual item holds until the command runs", () => {
  const { window, plan } = carrying(planWith("Manual:\n  - `node smoke.js`"));
  const reviewed = new Map([[`verification ${plan().id} manual node smoke.js`, 0]]);
  expect(statusOf(window.snapshot(), reviewed).plans[0].verification).toMatchObject([{ state: "ticked" }]);
});

test.each([
  ["`npm test`", passing("npm test"), "good"],
  ["`npm test`", failing("npm test"), "bad"],
  ["`npm test`", passing("npm test | wc -l"), "muted"],
  ["`npm test` exits with 1", failing("npm test"), "good"],
  ["`cd web && npm test`", failing("cd web && npm test"), "bad"],
])("%s has one row in one colour (%#)", (item, work, tone) => {
  const { home, session, plan } = carrying(planWith(item));
  session.add(work);
  const logged = plan().verification[0].run;
  const folder = item.includes("cd web") ? `${home.workspace}/web` : home.workspace;
  const outcome = item.includes("exits") ? "failed" : logged.outcome;
  const run = { ...logged, outcome, folder, kinds: ["test"], source: "command", isUnresolved: outcome === "failed" };
  const whole = { root: home.workspace, files: [], checks: [run] };
  const { checks, verification, earlierRuns } = checkRows({ whole }, plan(), new Map());
  expect([...checks, ...verification.rows, ...earlierRuns.rows].map(({ icon }) => icon.tone)).toEqual([tone]);
});
