import fc from "fast-check";
import { expect, test } from "vitest";
import { conform, conformObstacle } from "../../../src/core/plan/conform";
import { applyEdits } from "../../../src/core/plan/edits";
import { lintPlan } from "../../../src/core/plan/lint";
import { parsePlan } from "../../../src/core/plan/parse";

const conformed = (text, rewrite = false) => applyEdits(text, conform(parsePlan(text), { rewrite }));

test.each([
  ["numbered headings", "# T\n## 1. A\n- [x] a\n## 2. B\n", "# T\n## [x] 1. A\n- [x] a\n## [ ] 2. B\n"],
  ["underlined headings", "Step 1: A\n---\n\nStep 2: B\n---", "[ ] Step 1: A\n---\n\n[ ] Step 2: B\n---"],
  ["CRLF and a BOM", "\ufeff## 1. A\r\n## 2. B\r\n", "\ufeff## [ ] 1. A\r\n## [ ] 2. B\r\n"],
  [
    "a list",
    "# T\n\n## Changes\n\n1. [x] A\n   - PR: #4\n2. B\n\n## Risks\n",
    "# T\n\n## Changes\n\n### [x] 1. A\n\n- PR: #4\n\n### [ ] 2. B\n\n## Risks\n",
  ],
  [
    "a list that is under Steps already",
    "## Steps\r\n1. A\r\n2. B\r\n",
    "## Steps\r\n\r\n### [ ] 1. A\r\n\r\n### [ ] 2. B\r\n",
  ],
  [
    "a checklist, without a copy of it",
    "## Tasks\n\n- [x] A\n  - [x] a\n- [ ] B\n\t- [ ] b\n",
    "## Tasks\n\n### [x] WP1: A\n\n- [x] a\n\n### [ ] WP2: B\n\n- [ ] b\n",
  ],
  [
    "entries with a bold lead, a link, a second line and code",
    "## Steps\n\n1. **Cache**: see [it](a.md)\n   and more\n   ```\n   if a:\n     b\n   ```\n2. Read [the\n   notes](b.md).\n",
    "## Steps\n\n### [ ] 1. Cache\n\nsee [it](a.md)\nand more\n```\nif a:\n  b\n```\n\n### [ ] 2. Read [the notes](b.md)\n",
  ],
  [
    "bold lines",
    "**Step 1: A**\n\n- [x] a\n\n**Step 2: B**\nWhy.\n",
    "### [x] Step 1: A\n\n- [x] a\n\n### [ ] Step 2: B\n\nWhy.\n",
  ],
  [
    "a time stamp",
    "## Progress\n\n- [x] (2026-02-25 09:00Z) Add `a`.\n- [ ] B\n",
    "## Progress\n\n### [x] WP1: Add `a`\n\n(2026-02-25 09:00Z)\n\n### [ ] WP2: B\n",
  ],
  ["an optional task", "- [ ] 1. A\n- [ ]* 2. B\n", "### [ ] 1. A\n\n### [ ] 2. B\n\nOptional.\n"],
  [
    "front-matter todos",
    "---\ntodos:\n  - content: A\n    status: completed\n---\n# T\n",
    "---\ntodos:\n  - content: A\n    status: completed\n---\n# T\n\n## Steps\n\n### [x] WP1: A\n",
  ],
  [
    "a repeated label",
    "## Step 1: A\n## Step 2: B\n## Step 2: C\n",
    "## [ ] Step 1: A\n## [ ] Step 2: B\n## [ ] Step 3: C\n",
  ],
  ["prose", "# Notes\n\nNothing to do.", "# Notes\n\nNothing to do."],
])("conforms %s", (_name, before, after) => expect(conformed(before)).toBe(after));

test("task blocks that hold checkboxes are left alone", () => {
  const task = (name) => `<task type="auto">\n<name>${name}</name>\n\n- [ ] a\n\n</task>\n`;
  const plan = parsePlan(`<tasks>\n${task("Task 1: A")}${task("Task 2: B")}</tasks>\n`);
  expect(conform(plan, { rewrite: true })).toEqual([]);
  expect(conformObstacle(plan)).toBe("its checkboxes would be left under no step");
});

test("a rewrite gives the headings one depth and labels of their own", () => {
  expect(conformed("# T\n\n[x] Add `a`\n---\n\n### [ ] B\n", true)).toBe(
    "# T\n\n## [x] WP1: Add `a`\n\n## [ ] WP2: B\n",
  );
});

test.each([
  ["Step 1: Read [it](a.md)", "Step 2: Read [it](a.md)"],
  ["**Step 1:** Read [it](a.md)", "Step 2: Read [it](a.md)"],
  ["**Step 1**: Read [it](a.md)", "Step 2: Read [it](a.md)"],
  ["**Step 1: Read [it](a.md)**", "Step 2: **Read [it](a.md)**"],
  ["[Step 1: Read it](a.md)", "Step 2: [Read it](a.md)"],
  ["[Step 1](a.md): Read it", "Step 2: Read it\n\n[Step 1](a.md): Read it\n"],
])("a rewrite keeps the link in %s", (before, after) => {
  expect(conformed(`## [ ] Step 1: A\n## [ ] ${before}`, true)).toBe(`## [ ] Step 1: A\n## [ ] ${after}`);
});

const title = fc.constantFrom(
  "Add the cache",
  "Move `__init__.py`",
  "**Wire** it *up*",
  "Use `Vec<T>` in C#",
  "缓存",
  "Read [the notes](https://example.com/notes)",
  "**Cache**: keep it warm",
  "Ship ✅",
);
const prose = fc.constantFrom("", "Some prose.", "- [x] a", "- [ ] b", "```\n## 9. No\n```", "<!-- 1. no -->");
const shape = fc.constantFrom(
  (n, text) => `### ${n}. ${text}`,
  (n, text) => `## Step ${n}: ${text}`,
  (n, text) => `Phase ${n} — ${text}\n---`,
  (n, text) => `${"#".repeat(2 + (n % 2))} [${n % 2 ? "x" : " "}] ${text}`,
  (n, text) => `${n}. ${text}`,
  (n, text) => `${n}. ${text}\n   - [ ] nested`,
  (n, text) => `## **Step ${Math.min(n, 2)}:** ${text}`,
  (n, text) => `**Step ${n}:** ${text}`,
  (n, text) => `- [${n % 2 ? "x" : " "}] ${text}`,
);
const plans = fc
  .record({
    opening: fc.constantFrom(
      "",
      "\ufeff",
      "# Title\n\n",
      "---\nname: a\n---\n# Title\n\n## Context\n\nWhy.\n\n## Tasks\n\n",
    ),
    write: shape,
    steps: fc.array(fc.tuple(title, prose), { minLength: 2, maxLength: 5 }),
    closing: fc.constantFrom("", "\n", "\n\n## Verification\n\n1. Run it\n", "\n\n```\nnever closed"),
    eol: fc.constantFrom("\n", "\r\n"),
  })
  .map(({ opening, write, steps, closing, eol }) => {
    const body = steps.map(([text, after], index) => `${write(index + 1, text)}\n\n${after}`).join("\n\n");
    return (opening + body + closing).replaceAll("\n", eol);
  });

const forAllPlans = (check) => fc.assert(fc.property(plans, fc.boolean(), check));

test("no word or address is lost or reordered", () => {
  const words = (text) => text.replace(/\[x\]/g, "").match(/\p{L}+/gu);
  forAllPlans((text, rewrite) => {
    const left = words(text);
    for (const word of words(conformed(text, rewrite))) if (word === left[0]) left.shift();
    expect(left).toEqual([]);
  });
});

test("no checkbox is copied, and no lint warning is added", () => {
  const boxes = (text) => text.match(/- \[.\]/g)?.length ?? 0;
  const warnings = (text) => lintPlan(parsePlan(text), 10_000).filter(({ severity }) => severity === "fix");
  forAllPlans((text, rewrite) => {
    const after = conformed(text, rewrite);
    expect(boxes(after)).toBeLessThanOrEqual(boxes(text));
    const count = (saved, code) => warnings(saved).filter((one) => one.code === code).length;
    for (const { code } of warnings(after)) expect(count(after, code), code).toBeLessThanOrEqual(count(text, code));
  });
});

test("a second run changes nothing", () => {
  forAllPlans((text, rewrite) => {
    const once = conformed(text, rewrite);
    expect(conformed(once, rewrite)).toBe(once);
  });
});

test("the steps read afterwards are the steps read before, now from markers", () => {
  forAllPlans((text, rewrite) => {
    const [before, after] = [text, conformed(text, rewrite)].map(parsePlan);
    const labels = new Set(before.steps.map(({ label }) => label).filter(Boolean));
    const keepsLabels = labels.size === before.steps.length;
    const steps = (plan) => plan.steps.map(({ label, title, status }) => [keepsLabels && label, title, status]);
    expect(steps(after)).toEqual(steps(before));
    expect(after.source).toBe(before.source && "markers");
  });
});

test("line ends and the BOM stay", () => {
  forAllPlans((text, rewrite) => {
    const style = (saved) => [saved.lastIndexOf("\ufeff"), saved.includes("\r\n"), /(?<!\r)\n/.test(saved)];
    expect(style(conformed(text, rewrite))).toEqual(style(text));
  });
});
