import { expect, test } from "vitest";
import { check, findingsOf, messagesOf } from "./work";

const [findings, messages] = [findingsOf("ended-failing"), messagesOf("ended-failing")];
const failed = check("npm test", "failed", { failures: 2 });

test("a failure opens its output, and goes when the check passes", () => {
  expect(findings(failed)).toMatchObject([
    { proof: "2 failures in its output", show: { kind: "output", call: "call0" }, cause: { session: "s", at: 0 } },
  ]);
  expect(messages(failed, check("npm test", "passed"))).toEqual([]);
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
