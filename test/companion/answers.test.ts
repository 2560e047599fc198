import { expect, test } from "vitest";
import { decisionOf } from "../../src/companion/answers/decision";
import { requestOf } from "../../src/companion/answers/request";

const FAR = `old\n${"same\n".repeat(8)}old\n`;
const FILES = { "/a.ts": "one\ntwo\n", "/saved.ts": "\ufeffone\r\ntwo\r\n", "/far.ts": FAR };
const host = { read: async (path) => FILES[path] ?? null };
const requestFor = (tool, input) => requestOf(host, { tool, input, reason: "It needs approval" });
const edit = (file_path, old_string, new_string, rest = {}) => ({ file_path, old_string, new_string, ...rest });

test.each([
  ["Bash", { command: "ls", dangerouslyDisableSandbox: true }, "ls", "dangerouslyDisableSandbox=true"],
  ["Edit", edit("/a.ts", "wo", "$&"), "@@ -1,2 +1,2 @@\n one\n-two\n+t$&", "file_path=/a.ts"],
  ["Edit", edit("/saved.ts", "one\ntwo", "one\n2"), "@@ -1,2 +1,2 @@\n one\n-two\n+2", "file_path=/saved.ts"],
  ["Edit", edit("/b.ts", "", "new\n"), "@@ -0,0 +1,1 @@\n+new", "file_path=/b.ts"],
  [
    "Edit",
    edit("/far.ts", "old", "new", { replace_all: true }),
    "@@ -1,4 +1,4 @@\n-old\n+new\n same\n same\n same\n@@ -7,4 +7,4 @@\n same\n same\n same\n-old\n+new",
    "file_path=/far.ts replace_all=true",
  ],
  ["Write", { file_path: "/a.ts", content: "one\n" }, "@@ -1,2 +1,1 @@\n one\n-two", "file_path=/a.ts"],
  [
    "Write",
    { file_path: "/b.ts", content: "x\n".repeat(2000) },
    `@@ -0,0 +1,2000 @@${"\n+x".repeat(2000)}`,
    "file_path=/b.ts",
  ],
  ["mcp__db__query", { command: "drop" }, '{\n  "command": "drop"\n}', ""],
])("the whole input of %s is shown", async (tool, input, text, details) => {
  const request = await requestFor(tool, input);
  expect([request.text, request.details.map(({ name, value }) => `${name}=${value}`).join(" ")]).toEqual([
    text,
    details,
  ]);
});

test("an edit whose place in the file is not certain stays in the terminal", async () => {
  expect(await requestFor("Edit", edit("/a.ts", "three", "3"))).toBeNull();
  expect(await requestFor("Edit", edit("/far.ts", "old", "new"))).toBeNull();
});

test("a plan without a file, and a question of an unknown shape, stay in the terminal", async () => {
  expect(await requestFor("ExitPlanMode", { plan: "# Plan", planFilePath: "/gone.md" })).toBeNull();
  expect(await requestFor("AskUserQuestion", { questions: [{ question: "Why?" }] })).toBeNull();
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
  const request = await requestFor("AskUserQuestion", input);
  expect(decisionOf(request, input, { kind: "choices", choices: [{ options, text }] })).toEqual(
    expected && { behavior: "allow", updatedInput: { questions, answers: { "Which?": expected } } },
  );
  expect(decisionOf(request, input, { kind: "choices", choices: [] })).toBeNull();
  expect(decisionOf(request, input, { kind: "allow" })).toBeNull();
});
