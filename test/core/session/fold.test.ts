import fc from "fast-check";
import { expect, test } from "vitest";
import { readHandoff } from "../../../src/core/session/handoff";
import { emptySession } from "../../../src/core/session/session";
import { foldText } from "../../support/lines";
import * as t from "../../support/transcript";

function fold(entries, session = emptySession()) {
  for (const entry of entries.flat()) foldText(session, JSON.stringify(entry));
  return session;
}

const user = (content, fields = {}) => ({ type: "user", message: { content }, ...fields });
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

test("a note is cut to its limits, stripped of controls, and may say title and ref", () => {
  const note = readHandoff({
    summary: "s".repeat(2000),
    items: Array(12).fill({ kind: "Decision", title: "a\x1b[31m\x07\nb", ref: "#4" }),
  });
  expect([note.summary.length, note.items.length, note.items[0]]).toEqual([
    1200,
    10,
    { kind: "decision", text: "a b", blocking: false, pr: "#4" },
  ]);
});

test("a session that went through JSON carries on to the same end", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(SAMPLE), fc.nat(SAMPLE.length), (entries, cut) => {
      const stored = JSON.parse(JSON.stringify(fold(entries.slice(0, cut))));
      expect(fold(entries.slice(cut), stored)).toEqual(fold(entries));
    }),
  );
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
