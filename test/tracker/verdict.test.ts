import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { receiptJson } from "../../src/core/receipt/json";
import { receiptMarkdown, receiptText } from "../../src/core/receipt/text";
import { panelView } from "../../src/core/view/panel/panelView";
import { queriesFor } from "../../src/core/view/panel/spans";
import { Receipts } from "../../src/tracker/scan/receipts";
import { Scanner } from "../../src/tracker/scan/scanner";
import { WorkTexts } from "../../src/tracker/scan/workTexts";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

function failing(command, output) {
  const call = t.call("Bash", { command });
  return [call, t.failure(call, `Exit code 1\n${output}`)];
}

const ACTS = {
  edit: (home) => t.edit(path.join(home.workspace, "src/a.ts")),
  prose: (home) => t.edit(path.join(home.workspace, "README.md")),
  pass: () => t.bash("pytest", "3 passed in 0.1s"),
  narrow: () => t.bash("pytest tests/test_a.py", "1 passed in 0.1s"),
  web: () => t.bash("cd web && npx tsc --noEmit"),
  lint: () => t.bash("npm run lint"),
  fail: () => failing("pytest", "1 failed, 2 passed in 0.1s"),
  failMore: () => failing("pytest", "2 failed, 1 passed in 0.1s"),
  stash: () => t.bash("git stash"),
  pop: () => t.bash("git stash pop"),
};

function played(acts) {
  const home = scratchHome();
  const entries = acts.split(" ").map((act) => ACTS[act](home));
  const session = home.session().add(t.prompt("Fire the kiln"), ...entries, t.reply("Done."));
  const window = windowOn(home);
  const surfaces = () => {
    const snapshot = window.snapshot();
    const focus = { session: snapshot.sessions[0], plan: null, pinned: false };
    const queries = queriesFor(focus, null, () => 0);
    const whole = new Receipts(window.scanner).receipt(queries.whole);
    const receipts = { queries, whole, inSpan: whole, problem: null };
    return {
      row: focus.session,
      panel: panelView(snapshot, focus, { layout: "auto", home: "/home/me", receipts }),
      json: receiptJson(whole, snapshot.dismissedKeys),
      firstLines: [receiptText, receiptMarkdown].map((write) => write(whole, snapshot.dismissedKeys).split("\n")[0]),
    };
  };
  return { home, session, window, surfaces };
}

test.each([
  ["pass", null, null],
  ["prose", null, null],
  ["fail", "failing", "Tests fail"],
  ["edit fail", "failing", "Tests fail"],
  ["edit fail narrow lint", "failing", "Tests fail"],
  ["fail edit failMore", "failing", "Tests fail"],
  ["fail edit pass edit fail", "failing", "Tests fail"],
  ["fail edit fail", "look", "Look before you merge"],
  ["edit fail stash fail pop", "look", "Look before you merge"],
  ["edit fail edit", "look", "Look before you merge"],
  ["edit", "unchecked", "Not checked"],
  ["edit pass edit", "unchecked", "Not checked"],
  ["edit stash pass pop", "unchecked", "Not checked"],
  ["edit pass edit lint", "checked", "Lint passes"],
  ["edit fail pass lint web prose", "checked", "Tests, types and lint pass"],
])("after %s, every surface says %s", (acts, name, title) => {
  const { row, panel, json, firstLines } = played(acts).surfaces();
  expect([json.verdict, row.verdict?.name ?? null]).toEqual([name, name]);
  expect([row.verdict?.title ?? null, panel.verdict?.title ?? null]).toEqual([title, title]);
  if (title) for (const line of firstLines) expect(line.replaceAll("*", "").split(". ")[0]).toBe(title);
  const isRed = [...panel.checks, ...panel.earlierRuns.rows, ...panel.findings].some(({ icon }) => icon.tone === "bad");
  expect(isRed).toBe(name === "failing");
});

test("a dismissed finding is left out everywhere, and its check is still no pass", () => {
  const { window, surfaces } = played("edit pass fail");
  const [{ key }] = surfaces().panel.findings;
  window.scanner.writes.choose({ kind: "dismiss", key, at: Date.now() });
  const { row, panel, json, firstLines } = surfaces();
  expect(json).toMatchObject({ verdict: "unchecked", findings: [] });
  for (const words of [row.verdict.title, panel.verdict.title, ...firstLines]) expect(words).toContain("Not checked");
});

test("while a turn runs, a session has its counts and no verdict, and no edit is read again", () => {
  const { home, session, window, surfaces } = played("edit pass edit prose");
  const reads = vi.spyOn(WorkTexts.prototype, "recordOf");
  session.live("busy");
  expect(window.snapshot().sessions[0]).toMatchObject({ verdict: null, changedFiles: 2, editsSincePass: 1 });
  session.add(ACTS.edit(home));
  expect(window.snapshot().sessions[0].editsSincePass).toBe(2);
  expect(reads).not.toHaveBeenCalled();
  expect(surfaces().panel.verdict).toBeNull();
  session.add(t.reply("Done.")).live("idle");
  expect(surfaces().panel.verdict).toMatchObject({
    reason: "2 edits since the last pass.",
    action: { label: "Review 2 files" },
  });
});

test("a scan that skips verdicts reads no edit again, and leaves them to the next", () => {
  const { home, window } = played("edit fail");
  const scope = { ...window.scanner.sessions.transcripts.scope, skipsVerdicts: true };
  const reads = vi.spyOn(WorkTexts.prototype, "recordOf");
  reads.mockClear();
  expect(new Scanner(scope, Date.now).scan().sessions[0].verdict).toBeNull();
  expect(reads).not.toHaveBeenCalled();
  const verdict = () => windowOn(home).snapshot().sessions[0].verdict.name;
  expect([verdict(), verdict()]).toEqual(["failing", "failing"]);
  expect(reads).toHaveBeenCalledTimes(1);
});

describe("the panel's checks", () => {
  test.each([
    ["edit fail narrow", ["Tests", "pytest", "bad", "1 failed"], 1],
    ["edit fail edit edit", ["Tests", "pytest", "muted", "1 failed · 2 edits since"], 0],
    ["fail edit fail", ["Tests", "pytest", "muted", "1 failed · also before the work"], 1],
    ["edit stash fail pop", ["Tests", "pytest", "muted", "1 failed · on stashed code"], 0],
    ["edit fail narrow pass", ["Tests", "pytest", "good", ""], 2],
    ["edit web", ["Types", "npx tsc --noEmit", "good", "in web"], 0],
  ])("after %s are one row", (acts, row, earlier) => {
    const { checks, earlierRuns } = played(acts).surfaces().panel;
    expect(checks.map(({ kinds, command, icon, note }) => [kinds, command, icon.tone, note])).toEqual([row]);
    expect(earlierRuns.count).toBe(earlier);
  });
});
