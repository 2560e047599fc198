import { expect, test } from "vitest";
import { check, create, edit, findingsOf, messagesOf, remove, run } from "./work";

const [findings, messages] = [findingsOf("tests-never-run"), messagesOf("tests-never-run")];
const change = (name) => edit(name, "a", "b");
const changed = change("test_upload.py");

test.each([
  "a.spec.tsx",
  "__tests__/a.js",
  "test_a.py",
  "a_test.go",
  "tests/a.rs",
  "ATest.java",
  "ATests.cs",
  "a_spec.rb",
  "ATest.php",
  "ATests.swift",
])("%s is a file of tests", (name) =>
  expect(findings(change(name))).toMatchObject([{ proof: name, show: { kind: "change" } }]),
);

test.each(["src/latest.ts", "tests/README.md", "testdata/a_test.go", "e2e/helpers.ts", "/tmp/probe.test.ts"])(
  "%s is not",
  (name) => expect(messages(change(name))).toEqual([]),
);

test("any later run of tests clears it, and no other check", () => {
  expect(messages(check("pytest", "passed"), changed)).toEqual([
    "test_upload.py was changed, and no test ran afterwards",
  ]);
  expect(messages(changed, check("ruff check", "passed", { kinds: ["lint"] }))).toHaveLength(1);
  expect(messages(changed, check("pytest", "failed"))).toEqual([]);
  expect(messages(changed, check("git commit", "passed", { source: "hook" }))).toEqual([]);
  expect(messages(changed, run("python3 test_upload.py"))).toEqual([]);
});

test("CI has run only what was pushed", () => {
  const [push, ci] = [run("git push", { pushed: ["main"] }), check("test", "passed", { source: "ci" })];
  expect(messages(changed, push, ci)).toEqual([]);
  expect(messages(push, changed, ci)).toHaveLength(1);
});

test("several files are one finding with the same key, and a deleted one is none", () => {
  const [finding] = findings(changed, change("test_send.py"));
  expect(finding).toMatchObject({
    message: "2 test files were changed, and no test ran afterwards",
    key: findings(changed)[0].key,
  });
  expect(messages(create("test_a.py", ""), remove("test_a.py"))).toEqual([]);
});

test("its cause is the earliest change that no test followed", () => {
  const work = [change("a.test.ts"), check("npm test", "passed"), change("b.test.ts"), change("a.test.ts")];
  expect(findings(...work)).toMatchObject([{ cause: { session: "s", at: 2 } }]);
});

test("a change that only a commit shows may have come before a run", () => {
  const committed = { ...changed, by: "commit" };
  expect(messages(check("pytest", "passed"), committed)).toEqual([]);
  expect(messages(committed)).toHaveLength(1);
});

test("a run that was refused does not clear it", () =>
  expect(messages(changed, { ...check("python test_upload.py", "unknown"), neverRan: true })).toHaveLength(1));
