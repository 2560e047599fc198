import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyEdits } from "../../../src/core/plan/edits";
import { lintPlan, readingOf } from "../../../src/core/plan/lint";
import { RULES, TOO_LARGE } from "../../../src/core/plan/lintRules";
import { parsePlan } from "../../../src/core/plan/parse";
import { meterOf, sizeOf } from "../../../src/core/plan/size";
import { SKELETON } from "../../../src/core/plan/styleGuide";

const lint = (text) => lintPlan(parsePlan(text), 10_000);
const codes = (text) => lint(text).map(({ code, line }) => `${code} ${line}`);

test.each([
  ["the style guide's skeleton", SKELETON],
  ["45 characters made of several code points", `# T\n## [~] WP1: a${"é".normalize("NFD").repeat(44)}`],
  ["prose between steps", "# T\n## [ ] 1. A\n## Risks\n## [ ] 2. B\n## Rollout"],
  ["tags and links in headings", "# T\n## [ ] 1. A\n# [Backend] notes\n# [1] Source\n# [x](https://a.test)"],
  ["a title that starts with the word", "# Planner rewrite\n## [ ] 1. A"],
  ["examples in code", "# T\n## [ ] 1. A\n```\n- PR: soon\n## [?] B\n```"],
])("finds nothing in %s", (_name, text) => expect(codes(text)).toEqual([]));

test.each([
  ["no-steps 1", "# Notes", null],
  ["guessed-steps 2", "# T\n## 1. A\n## 2. B", "# T\n## [ ] 1. A\n## [ ] 2. B"],
  ["checkbox-outside-step 4", "# T\n## [ ] 1. A\n## Checks\n- [ ] a", "# T\n## [ ] 1. A\n## Checks\n- a"],
  ["mixed-depths 3", "# T\n## [ ] 1. A\n### [x] 2. `B`", "# T\n## [ ] 1. A\n## [x] 2. `B`"],
  ["unknown-marker 3", "# T\n## [ ] 1. A\n## [DONE] 2. B", "# T\n## [ ] 1. A\n## [x] 2. B"],
  ["unknown-marker 3", "# T\n## [ ] 1. A\n## [] 2. B", "# T\n## [ ] 1. A\n## [ ] 2. B"],
  ["unknown-marker 3", "# T\n## [ ] 1. A\n## [?] 2. B", "# T\n## [ ] 1. A\n## [ ] 2. B"],
  ["duplicate-label 3", "# T\n## [x] WP1: A\n## [ ] wp1 - `B`", "# T\n## [x] WP1: A\n## [ ] WP2: `B`"],
  ["no-title 1", "## [ ] 1. A", null],
  ["plan-prefix 1", "# PLAN: T\n## [ ] 1. A", "# T\n## [ ] 1. A"],
  ["plan-prefix 1", "# **Plan:** T\n## [ ] 1. A", "# T\n## [ ] 1. A"],
  ["plan-prefix 1", "# **Plan: T**\n## [ ] 1. A", "# **T**\n## [ ] 1. A"],
  ["unmarked-heading 3", "# T\n## [ ] 1. A\n## 2. B", "# T\n## [ ] 1. A\n## [ ] 2. B"],
  ["unnumbered-steps 2", "# T\n## [x] A\n## [ ] B", "# T\n## [x] WP1: A\n## [ ] WP2: B"],
  ["long-title 2", `# T\n## [ ] WP1: ${"a".repeat(46)}`, null],
  ["many-items 2", `# T\n## [ ] 1. A${"\n- [ ] a".repeat(9)}`, null],
  ["several-in-progress 3", "# T\n## [~] 1. A\n## [~] 2. B", "# T\n## [~] 1. A\n## [ ] 2. B"],
  ["done-with-open-items 2", "# T\n## [x] 1. A\n- [ ] a", "# T\n## [x] 1. A\n- [x] a"],
  ["empty-pr-line 3", "# T\n## [ ] 1. A\n- PR: to come", null],
  ["long-plan 1", `# T\n## [ ] 1. A\n${"a".repeat(9985)}`, null],
  ["too-large 1", "a\n".repeat(10_001), null],
])("finds %s, and mends it where that is mechanical (%#)", (expected, text, mended) => {
  expect(codes(text)).toEqual([expected]);
  const [{ fix }] = lint(text);
  expect(fix && applyEdits(text, fix.edits())).toBe(mended);
  if (mended !== null) expect(codes(mended)).toEqual([]);
});

test.each([
  ["", "No steps"],
  ["## 1. a\n## 2. b", "2 steps, guessed from numbered headings"],
  ["## [ ] A\n- [ ] a\n- [x] b\n- PR: #1", "1 step, read from markers, with 2 items and 1 pull request"],
])("says what it saw in %j", (text, expected) => expect(readingOf(parsePlan(text))).toBe(expected));

test("the size is rounded down, shows from 90% and ignores how the file is saved", () => {
  expect([8999, 9499, 10_299].map((size) => meterOf(size, 10_000))).toEqual([
    null,
    { thousands: "9.4k", percent: 94 },
    { thousands: "10.2k", percent: 102 },
  ]);
  expect(sizeOf("\ufeffa\r\n😀")).toBe(4);
});

test.each([TOO_LARGE, ...RULES])("the manual lists $code", ({ code, severity }) => {
  expect(readFileSync("docs/plans.md", "utf8")).toMatch(new RegExp(`^\\| \`${severity}\`.*\`${code}\``, "m"));
});
