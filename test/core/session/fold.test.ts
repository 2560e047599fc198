import { expect, test } from "vitest";
import { readHandoff } from "../../../src/core/session/handoff";
import { called, done, fold, prompt } from "../../support/events";

const note = called({ kind: "handoff", note: { summary: "Merge it", items: [] } });

test("a prompt takes a note down, and a turn that no person started does not", () => {
  expect(fold([note, { kind: "wake" }]).note.summary).toBe("Merge it");
  expect(fold([note, prompt("Done")]).note).toBeNull();
});

test("a call changes the session only once it has succeeded", () => {
  const add = (title, result) => called({ kind: "addTask", title }, result);
  const [unanswered] = add("Open");
  const { tasks, openCalls } = fold([
    add("Kept", done({ taskId: "1" })),
    add("Lost", { kind: "failed", output: "" }),
    unanswered,
  ]);
  expect(tasks).toEqual([{ id: "1", title: "Kept", status: "pending" }]);
  expect(openCalls).toMatchObject([{ call: { title: "Open" } }]);
});

test("an approval gives the presentation its verdict, and the text that was approved", () => {
  const events = called({ kind: "present", text: "# Draft", path: "/p.md" }, done({ plan: "# Edited" }));
  expect(fold(events).planEvents).toMatchObject([
    { kind: "presented", path: "/p.md", text: "# Edited", verdict: { kind: "approved" } },
  ]);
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
