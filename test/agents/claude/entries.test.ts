import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutAgentWorktree } from "../../../src/agents/claude/projects";
import { readEntry } from "../../../src/agents/claude/transcript/entries";
import { denialMessage, feedbackMessage } from "../../../src/core/queue/answers/wording";
import { foldEntries as fold } from "../../support/lines";
import * as t from "../../support/transcript";

const user = (content, fields = {}) => ({ type: "user", message: { content }, ...fields });
const PANEL = { kind: "plugin", name: "waypoint", asUser: true };
const NOTE = t.handoff({ summary: "Merge it" });
const SAMPLE = [
  t.prompt("Plan"),
  t.planMode("/p.md"),
  t.write("/p.md", "# P"),
  t.approval("# P", "/p.md"),
  t.edit("/p.md", "P", "Q"),
  t.ask("Which?", "A"),
  t.tool("TodoWrite", { todos: [{ content: "a" }] }),
  NOTE,
  t.pullLink("u"),
  t.apiError("e"),
  t.reply("Done"),
].flat();

test.each([
  ["a typed prompt", t.prompt("Go"), true],
  ["an old version's prompt", user("Go"), true],
  ["a queued prompt", t.attachment("queued_command", { prompt: "Go", origin: { kind: "human" } }), true],
  ["a reply from the panel", user("Go", { origin: PANEL }), true],
  ["a queued reply from the panel", t.attachment("queued_command", { prompt: "Go", origin: PANEL }), true],
  ["the companion's own prompt", user("Go", { origin: { kind: "plugin", name: "waypoint" } }), false],
  ["another plugin's prompt", user("Go", { origin: { ...PANEL, name: "other" } }), false],
  ["a task notification", t.taskNotification(), false],
  ["an old version's task notification", user("<task-notification>x"), false],
  ["a queued task notification", t.attachment("queued_command", { prompt: "<task-notification>x" }), false],
  ["a slash command", user("<command-name>/model</command-name>"), false],
  ["a compaction's summary", user("This session is being continued", { isCompactSummary: true }), false],
  ["an interrupt", t.interrupt(), false],
  ["a prompt quoted by another type of entry", { ...t.prompt("Go"), type: "api-request-blob" }, false],
])("whether %s is the user speaking", (_, entry, isPrompt) => {
  expect(fold([entry]).promptedAt !== null).toBe(isPrompt);
});

test("tasks take their ids from results, and ignore an update that failed", () => {
  const create = (id, subject) => t.tool("TaskCreate", { subject }, "", { task: { id } });
  const update = (taskId, status, success = true) => t.tool("TaskUpdate", { taskId, status }, "", { success });
  const { tasks } = fold([
    create("7", "A"),
    create("8", "B"),
    create("9", "C"),
    update("7", "completed"),
    update("8", "deleted"),
    update("9", "completed", false),
  ]);
  expect(tasks).toEqual([
    { id: "7", title: "A", status: "done" },
    { id: "9", title: "C", status: "pending" },
  ]);
});

test("a note stands until it is cleared, and a call that failed leaves none", () => {
  const refused = t.call("mcp__waypoint__handoff", { summary: "No" });
  expect(fold([NOTE, refused, t.rejection(refused), t.handoff({})]).note.summary).toBe("Merge it");
  expect(fold([NOTE, t.handoff({ clear: true, summary: "ignored" })]).note).toBeNull();
});

test("a value of any type in any field never throws", () => {
  const spoil = (value, every, junk) => {
    let count = 0;
    return JSON.parse(JSON.stringify(value), (key, inner) => (key !== "" && ++count % every === 0 ? junk : inner));
  };
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 40 }), fc.jsonValue(), (every, junk) => {
      expect(() => fold(spoil(SAMPLE, every, junk))).not.toThrow();
    }),
  );
});

const command = t.call("Bash", { command: "gh pr merge" });

const denial = (message) => t.failure(command, message, { toolDenialKind: "permission-rule" });

test.each([
  [denial(denialMessage("Not on main")), { kind: "rejected", feedback: "Not on main" }],
  [denial(denialMessage(" ")), { kind: "rejected", feedback: null }],
  [denial(feedbackMessage("Waypoint's plan gate: a\nb")), { kind: "rejected", feedback: "Waypoint's plan gate: a\nb" }],
  [denial(`Blocked: echo ${denialMessage("")}`), { kind: "denied" }],
  [t.failure(command, denialMessage("")), { kind: "failed" }],
  [t.result(command, "", { gitOperation: { pr: { number: 4 } } }), { kind: "done", pull: 4 }],
  [t.failure(command, "Exit code 1"), { kind: "failed", output: "Exit code 1" }],
  [t.failure(command, "Not allowed", { toolDenialKind: "permission-rule" }), { kind: "denied", reason: "Not allowed" }],
  [t.failure(command, "No", { toolDenialKind: "user-rejected" }), { kind: "rejected" }],
])("a call's result %#", (entry, result) => expect(readEntry(entry).events).toMatchObject([{ result }]));

test.each([
  ["/src/api/.claude/worktrees/fix/lib", "/src/api"],
  ["C:\\api\\.claude\\worktrees\\fix", "C:\\api"],
  ["/src/api/worktrees/fix", "/src/api/worktrees/fix"],
])("%s has the remotes of %s", (folder, checkout) => expect(withoutAgentWorktree(folder)).toBe(checkout));
