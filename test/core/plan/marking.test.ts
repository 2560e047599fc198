import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../../src/core/plan/edits";
import { markSteps } from "../../../src/core/plan/marking";
import { parsePlan } from "../../../src/core/plan/parse";
import { STEP_STATUSES } from "../../../src/core/plan/plan";

/** `statuses` is by the step's place. */
function marked(text, statuses) {
  const plan = parsePlan(text);
  const byLine = Object.entries(statuses).map(([index, status]) => [plan.steps[index].line, status]);
  return applyEdits(text, markSteps(plan, new Map(byLine)));
}

test.each([
  ["a marker", "## [ ] 1. A\n## [~] 2. B", "## [x] 1. A\n## [~] 2. B"],
  ["a checkbox", "# Tasks\n\n- [ ] 1. A\n- [ ] 2. B\n", "# Tasks\n\n- [x] 1. A\n- [ ] 2. B\n"],
  ["a numbered list", "## Steps\n1. A\n2. B\n", "## Steps\n1. [x] A\n2. B\n"],
  ["a list in which one box would hide the rest", "# T\n1. A\n2. B\n", "# T\n1. A (done)\n2. B\n"],
  ["an unmarked heading", "\ufeff## 1. A ##\r\n## 2. B\r\n", "\ufeff## 1. A (done) ##\r\n## 2. B\r\n"],
  ["a heading with another sign", "## 1. A 🚧\n## 2. B", "## 1. A (done)\n## 2. B"],
  [
    "a todo",
    "---\ntodos:\n  - id: a\n    status: pending\n  - id: b\n---\n",
    "---\ntodos:\n  - id: a\n    status: completed\n  - id: b\n---\n",
  ],
])("finishes %s where it stands", (_name, before, after) => expect(marked(before, { 0: "done" })).toBe(after));

test("a mark leaves another step free to follow its items", () => {
  const text = marked("## 1. A\n## 2. B\n- [ ] b", { 0: "done" }).replace("[ ] b", "[x] b");
  expect(parsePlan(text).steps.map(({ status }) => status)).toEqual(["done", "done"]);
});

const SHAPES = [
  ["## Steps", (n, title) => `### [ ] WP${n}: ${title}\n\n- [ ] item\n- PR: #${n}\n`],
  ["## Changes", (n, title) => `### Step ${n}: ${title}\n\n- [ ] item\n`],
  ["", (n, title) => `Phase ${n}: ${title}\n---\n\nStatus: in progress\n`],
  ["## Changes", (_, title) => `### ${title}\n\nProse.\n`],
  ["## Steps", (n, title) => `${n}. ${title}\n   and more`],
  ["## Steps", (n, title) => `${n}. **Part ${n}**: ${title}`],
  ["## Approach", (n, title) => `${n}. ${title}`],
  ["", (n, title) => `${n}. ${title}`],
  ["## Implementation", (_, title) => `- ${title}`],
  ["## Tasks", (_, title) => `- [ ] ${title}\n  - [ ] item`],
  ["", (n, title) => `- [ ] T00${n} ${title}`],
  ["## Progress", (_, title) => `- [x] ${title}`],
  ["## Approach", (n, title) => `**Step ${n}: ${title}**\n\nProse.\n`],
  ["## Approach", (n, title) => `**Step ${n}: Go.** ${title}\n`],
  ["", (n, title) => `- [ ] ${n}. ${title}\n  - _Requirements: 1.${n}_`],
  ["| Phase | Name | Status |\n|---|---|---|", (n, title) => `| ${n} | ${title} | Not started |`],
  ["<tasks>", (n, title) => `<task type="auto">\n  <name>Task ${n}: ${title}</name>\n</task>\n`],
  ["todos", (n, title) => `  - id: t${n}\n    content: "${title}"${n % 2 ? "\n    status: pending" : ""}`],
];

const title = fc.constantFrom(
  "Add the cache",
  "Move `__init__.py`",
  "Read [it](https://a.example/b)",
  "Ship it.",
  "缓存",
  "Wire it ✅",
);
const plans = fc
  .tuple(fc.constantFrom(...SHAPES), fc.array(title, { minLength: 2, maxLength: 4 }), fc.constantFrom("\n", "\r\n"))
  .map(([[section, write], titles, eol]) => {
    const steps = titles.map((one, index) => write(index + 1, one)).join("\n");
    const text =
      section === "todos"
        ? `---\ntodos:\n${steps}\n---\n`
        : `# Cache\n\n${section}\n${section.startsWith("|") ? "" : "\n"}${steps}\n\n## Verification\n\n1. Run it\n`;
    return text.replaceAll("\n", eol);
  });
const marks = fc.dictionary(
  fc.constantFrom("0", "1"),
  fc.constantFrom(...STEP_STATUSES.filter((one) => one !== "pending")),
);

test("marks change their own steps and nothing else, on every shape of plan", () => {
  fc.assert(
    fc.property(plans, fc.array(marks, { minLength: 1, maxLength: 3 }), (first, rounds) => {
      let text = first;
      for (const statuses of rounds) {
        const before = parsePlan(text);
        text = marked(text, statuses);
        const after = parsePlan(text);
        const read = ({ label, title, status }) => ({ label, title, status });
        expect(after.steps.map(read)).toEqual(
          before.steps.map((step, index) => read({ ...step, status: statuses[index] ?? step.status })),
        );
        const otherLines = ({ lines, steps }) =>
          lines.filter(
            (_, at) => !steps.some(({ line, endLine }, index) => index in statuses && line <= at + 1 && at < endLine),
          );
        expect(otherLines(after)).toEqual(otherLines(before));
      }
    }),
    { numRuns: 300 },
  );
});
