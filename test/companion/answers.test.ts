import { expect, test } from "vitest";
import { decisionOf } from "../../src/companion/answers/decision";
import { requestOf } from "../../src/companion/answers/request";

const host = { read: async (path) => (path === "/a.ts" ? "one\ntwo\n" : null) };

test.each([
  ["Bash", { command: "ls", dangerouslyDisableSandbox: true }, "ls", "dangerouslyDisableSandbox=true"],
  [
    "Edit",
    { file_path: "/a.ts", old_string: "one\ntwo", new_string: "one\n2", replace_all: true },
    " one\n-two\n+2",
    "file_path=/a.ts replace_all=true",
  ],
  ["Write", { file_path: "/a.ts", content: "one\n" }, "@@ -1,2 +1,1 @@\n one\n-two", "file_path=/a.ts"],
  ["Write", { file_path: "/b.ts", content: "x\n".repeat(2000) }, "+x\n".repeat(2000).trim(), "file_path=/b.ts"],
  ["mcp__db__query", { command: "drop" }, '{\n  "command": "drop"\n}', ""],
])("the whole input of %s is shown", async (tool, input, text, details) => {
  const request = await requestOf(host, tool, input);
  expect([request.text, request.details.map(({ name, value }) => `${name}=${value}`).join(" ")]).toEqual([
    text,
    details,
  ]);
});

test("a plan without a file, and a question of an unknown shape, stay in the terminal", async () => {
  expect(await requestOf(host, "ExitPlanMode", { plan: "# Plan", planFilePath: "/gone.md" })).toBeNull();
  expect(await requestOf(host, "AskUserQuestion", { questions: [{ question: "Why?" }] })).toBeNull();
});

test.each([
  [false, [1], "", "B"],
  [false, [], " Neither ", "Neither"],
  [true, [1, 0], "C", "A, B, C"],
  [false, [0, 1], "", null],
  [false, [0], "And more", null],
  [true, [], " ", null],
  [true, [0, 2], "", null],
  [true, [0, 0], "", null],
])("with multiSelect %s, the options %j and the text %j answer %j", async (multiSelect, options, text, expected) => {
  const questions = [{ question: "Which?", multiSelect, options: [{ label: "A" }, { label: "B" }] }];
  const input = { questions, answers: { Other: "The model's" }, annotations: { "Which?": { notes: "The model's" } } };
  const request = await requestOf(host, "AskUserQuestion", input);
  expect(decisionOf(request, input, { kind: "choices", choices: [{ options, text }] })).toEqual(
    expected && { behavior: "allow", updatedInput: { questions, answers: { "Which?": expected } } },
  );
  expect(decisionOf(request, input, { kind: "choices", choices: [] })).toBeNull();
  expect(decisionOf(request, input, { kind: "allow" })).toBeNull();
});
