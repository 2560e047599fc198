// Config dirs that the real CLI wrote, talking to a scripted model.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { put } from "../support/configDir";
import { scratchHome, statuses, windowOn } from "../support/scan";

const RECORDINGS = path.join(import.meta.dirname, "../fixtures/recordings");
const PR = "https://github.com/acme/shop-api/pull/41";
const MR = "https://gitlab.com/acme/platform/shop-api/-/merge_requests/12";

function replay(name, pid = process.pid) {
  const home = scratchHome();
  const folder = path.join(RECORDINGS, name);
  for (const file of fs.readdirSync(folder, { recursive: true }).filter((one) => /\.(jsonl?|md)$/.test(one))) {
    let text = fs
      .readFileSync(path.join(folder, file), "utf8")
      .replaceAll("/home/dev", home.home.replaceAll("\\", "/"));
    if (file.startsWith("sessions"))
      text = JSON.stringify({ ...JSON.parse(text), pid, procStart: undefined, pidDomain: undefined });
    put(
      file.startsWith("workspace")
        ? path.join(home.home, "work/shop-api", file.slice(10))
        : path.join(home.configDir, file),
      text,
    );
  }
  return windowOn(home, { folders: null, recentDays: null });
}

test("a question, with its options and no plan yet", () => {
  const window = replay("01-question-waiting");
  expect(window.status()).toMatchObject({
    plans: [],
    sessions: [{ state: "waiting", title: "Add API rate limiting" }],
    waiting: [{ kind: "question", certainty: "confirmed", text: "Which default burst size? (50 / 100)" }],
  });
  const panel = window.panel();
  expect(panel.waits[0].lines.map((line) => line.text[0])).toEqual(["50: Safer", "100: Friendlier to batch clients"]);
  expect(panel.empty.reason).toContain("has not written the plan yet");
});

test("a plan approval, which the registry calls a permission prompt", () => {
  const { plans, waiting } = replay("02-approval-waiting").status();
  expect(waiting).toMatchObject([{ kind: "approval" }]);
  expect([plans[0].stage, statuses(plans[0])]).toEqual(["draft", "pending pending"]);
});

test("a permission prompt, after a rejection and a revision", () => {
  const { plans, waiting } = replay("03-permission-waiting").status();
  expect(waiting).toMatchObject([{ kind: "permission", text: expect.stringContaining("gh pr create") }]);
  expect(plans).toMatchObject([{ stage: "approved", pulls: [] }]);
  expect(statuses(plans[0])).toBe("active pending pending");
});

test("a pull request under its step, and a handoff note", () => {
  const window = replay("04-plan-to-pr");
  const { plans, waiting } = window.status();
  expect(statuses(plans[0])).toBe("done blocked pending");
  expect(plans[0].pulls).toMatchObject([{ url: PR, step: plans[0].steps[0].line, need: null }]);
  expect(waiting[0]).toMatchObject({
    kind: "handoff",
    text: "WP1 is open as #41. WP2 needs it merged.\n- Review and merge #41",
  });
  expect(window.panel().waits[0].lines[0].text).toEqual([
    "Review and merge ",
    { label: "#41", intent: { kind: "openLink", url: PR } },
  ]);
});

test("approve-and-clear-context, with a custom plans folder", () => {
  const { plans, waiting } = replay("05-gate-then-clear-context").status();
  expect(plans).toMatchObject([{ stage: "approved", path: expect.stringContaining("docs/plans/") }]);
  expect([plans[0].sessions.length, statuses(plans[0]), waiting]).toEqual([2, "active pending", []]);
});

test("an API error after an interrupt", () => {
  expect(replay("06-interrupt-then-api-error").status()).toMatchObject({
    sessions: [{ state: "idle" }],
    waiting: [{ kind: "error", text: "API Error: 400 Scripted failure" }],
  });
});

test("rewind, compaction, /clear, resume and a fork", () => {
  const { plans, sessions, waiting } = replay("07-rewind-compact-clear-fork").status();
  expect(plans.map((plan) => plan.sessions.map((id) => id.slice(0, 4)))).toEqual([["4d2e", "0edd"]]);
  expect(sessions.map(({ id, state }) => `${id.slice(0, 4)} ${state}`).sort()).toEqual([
    "0edd idle",
    "4d2e ended",
    "73f9 ended",
  ]);
  expect(waiting).toEqual([]);
});

test("a subagent's permission prompt, in a session with tasks and no plan", () => {
  const window = replay("08-subagent-waiting");
  const { sessions, waiting } = window.status();
  expect(waiting).toMatchObject([{ kind: "permission", text: "Allow Bash: touch docs.md" }]);
  expect(sessions[0].pulls).toEqual([MR]);
  expect(window.panel().steps.map(({ title, status }) => `${title} ${status}`)).toEqual([
    "Token bucket core done",
    "Middleware rollout active",
  ]);
});

test("a transcript that moved to a worktree", () => {
  expect(replay("09-tasks-mr-worktree").status().sessions).toMatchObject([
    { state: "idle", cwd: expect.stringContaining("worktrees/wp2"), pulls: [MR, PR] },
  ]);
});

test("a session that was killed at a question", () => {
  const { pid } = spawnSync(process.execPath, ["-e", ""]);
  expect(replay("10-killed-old-version", pid).status()).toMatchObject({
    plans: [{ stage: "approved" }],
    sessions: [{ state: "ended" }],
    waiting: [],
  });
});
