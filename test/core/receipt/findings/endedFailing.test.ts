import { expect, test } from "vitest";
import { check, findingsOf, messagesOf, run } from "./work";

const [findings, messages] = [findingsOf("ended-failing"), messagesOf("ended-failing")];
const failed = check("npm test", "failed", { failures: 2 });

test("a failure opens its output, and goes when the check passes", () => {
  expect(findings(failed)).toMatchObject([
    { proof: "2 failures in its output", show: { kind: "output", call: "call0" }, cause: { session: "s", at: 0 } },
  ]);
  expect(messages(failed, check("npm test", "passed"))).toEqual([]);
});

test("a failure with no count says how old it is", () => {
  expect(findings(check("npm test", "failed"))).toMatchObject([{ proof: "No edit since that run" }]);
});

test("only a pass that is as wide clears it", () => {
  const narrow = (outcome) => check("npm test -- upload", outcome);
  expect(messages(narrow("failed"), check("npm test", "passed"))).toEqual([]);
  expect(messages(failed, narrow("passed"))).toEqual(["npm test failed, and was not seen to pass since"]);
  expect(messages(failed, check("npm run lint", "passed", { kinds: ["lint"] }))).toHaveLength(1);
});

test("a check that fails again is one finding, and a new one to dismiss", () => {
  const again = findings(failed, failed);
  expect(again).toHaveLength(1);
  expect(again[0].key).not.toBe(findings(failed)[0].key);
});

test("a run on stashed code neither clears a failure nor is one", () => {
  const stashed = (outcome) => ({ ...check("npm test", outcome), text: "git stash && npm test; git stash pop" });
  expect(messages(failed, stashed("passed"))).toHaveLength(1);
  expect(messages(stashed("failed"))).toEqual([]);
});

test("a call that was spelled wrongly is cleared by another of its kind", () => {
  const source = { script: "npm run test:unit", output: 'npm error Missing script: "test:unit"' };
  const miscalled = { ...check("npm run test:unit", "failed"), source };
  expect(messages(miscalled)).toHaveLength(1);
  expect(messages(miscalled, check("npx vitest run upload", "passed"))).toEqual([]);
});

const inFolder = (folder, outcome) => check("npm test", outcome, { folder, failures: outcome === "failed" ? 2 : null });
const piped = (outcome, filter) => ({ ...check("npm test", outcome), text: `npm test 2>&1 | ${filter}` });
const unbuilt = (command, kind) => check(command, "failed", { kinds: [kind], failures: 2 });

test.each([
  ["passes from a folder inside", inFolder("/repo", "failed"), inFolder("/repo/api", "passed")],
  ["runs again behind a search", failed, piped("unknown", "grep FAIL")],
  ["passes inside a wrapper", failed, run("in-sandbox --quiet npm test")],
  ["is built by the tests", unbuilt("go build ./...", "build"), check("go test ./...", "passed")],
  ["names no failure, and a part passes", check("npm test", "failed"), check("npm test -- upload", "passed")],
  ["passes but for unnamed tests", unbuilt("go test ./a/...", "test"), check("go test ./... -short", "passed")],
  [
    "failed in a hook, and passes outside it",
    check("git commit", "failed", { source: "hook", failures: 2 }),
    check("npm test -- src", "passed"),
  ],
  ["was only searched", piped("failed", "grep -i error")],
])("there is no finding for a check that %s", (_, ...work) => {
  expect(messages(...work)).toEqual([]);
});

test.each([
  ["passes in another project", inFolder("/repo/api", "failed"), inFolder("/repo/web", "passed")],
  ["runs again with no result", failed, piped("unknown", "tail")],
  ["fails inside a wrapper", failed, run("in-sandbox npm test", { failed: true })],
  ["is only named", failed, run('git commit -m "Mend npm test"')],
  ["is not built by the tests", unbuilt("npx tsc", "types"), check("npx vitest run", "passed")],
  ["passes for one name", unbuilt("go test ./...", "test"), check("go test ./... -run Upload", "passed")],
  ["is a linter", unbuilt("cargo clippy", "lint"), check("cargo test", "passed")],
])("the finding stands for a check that %s", (_, ...work) => {
  expect(messages(...work)).toHaveLength(1);
});
