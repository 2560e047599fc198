import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lintPlan, RULES, readingOf } from "../../../src/core/plan/lint";
import { parsePlan } from "../../../src/core/plan/parse";

test.each([
  ["a clean plan", `## [~] WP1: ${"👍🏽".repeat(45)}\n- [ ] a`, []],
  ["prose", "# Notes", ["fix no-steps null"]],
  ["numbered headings", "# T\n## 1. A\n## 2. B", ["fix guessed-steps 2"]],
  ["a stray checkbox", "## [ ] A\n## Checks\n- [ ] a", ["fix checkbox-outside-step 3"]],
  ["two steps in progress", "## [~] A\n## [~] B", ["nit several-in-progress 2"]],
  ["a long title", `## [ ] WP1: ${"a".repeat(46)}`, ["nit long-title 1"]],
  ["a refused plan", "a\n".repeat(10_001), ["fix too-large null"]],
])("lints %s", (_name, text, expected) => {
  expect(lintPlan(parsePlan(text)).map(({ severity, code, line }) => `${severity} ${code} ${line}`)).toEqual(expected);
});

test.each([
  ["", "No steps"],
  ["1. a\n2. b", "2 steps, guessed from a numbered list"],
  ["## [ ] A\n- [ ] a\n- [x] b\n- PR: #1", "1 step, read from markers, with 2 items and 1 pull request"],
])("says what it saw in %j", (text, expected) => expect(readingOf(parsePlan(text))).toBe(expected));

test.each(RULES)("the manual lists $code", ({ code, severity }) => {
  expect(readFileSync("docs/plans.md", "utf8")).toContain(`| \`${code}\` | ${severity} |`);
});
