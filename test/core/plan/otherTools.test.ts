import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { conform, conformObstacle } from "../../../src/core/plan/conform";
import { applyEdits } from "../../../src/core/plan/edits";
import { markSteps } from "../../../src/core/plan/marking";
import { parsePlan } from "../../../src/core/plan/parse";

const read = (text) => parsePlan(text).steps.map(({ label, title, status }) => `${label}|${title}|${status}`);
const titles = (text) => parsePlan(text).steps.map(({ title }) => title);
const task = (name) =>
  `<task type="auto">\n  <name>${name}</name>\n  <action>\n  Do it.\n\n1. x\n2. y\n  </action>\n  <done>It passes.</done>\n</task>\n`;
const STORY = "# Story 2.3: Export\nStatus: in-progress\n## Acceptance Criteria\n1. x\n2. y\n## Tasks / Subtasks\n";

const SHAPES = [
  [
    "a GSD plan",
    `---\nphase: 03\n---\n<tasks>\n\n${task("Task 1: Decode `a`")}\n<task type="checkpoint:human-verify">\n<what-built>The map</what-built>\n</task>\n</tasks>\n\n<verification>\n\n1. a\n2. b\n</verification>`,
    ["Task 1|Decode a|pending", "|The map|pending"],
  ],
  [
    "a GSD roadmap whose open phases are deeper",
    "# Roadmap\n## Phases\n<details>\n\n### Phase 1: A\n- [x] a\n\n</details>\n\n### v1.1\n#### Phase 2: B\n- [x] a\n- [ ] b\n#### Phase 3: C",
    ["Phase 1|A|done", "Phase 2|B|active", "Phase 3|C|pending"],
  ],
  [
    "a GSD roadmap with a Progress table",
    "## Phase Details\n### Phase 3: A\n### Phase 4: B\n## Progress\n| Phase | Plans | Status | Completed |\n|---|---|---|---|\n| 3. A | 2/2 | Complete | today |\n| 4. B | 0/1 | Not started | - |",
    ["Phase 3|A|done", "Phase 4|B|pending"],
  ],
  [
    "a GSD roadmap with a ticked overview",
    "## Phases\n- [x] **Phase 3: A** - why\n- [ ] **Phase 4: B** - why\n## Phase Details\n### Phase 3: A\n### Phase 4: B",
    ["Phase 3|A|done", "Phase 4|B|pending"],
  ],
  [
    "a GSD roadmap with milestones called phases",
    "## Milestones\n- [x] Phase 1: Beta\n- [ ] Phase 2: Launch\n## Phases\n- [x] Phase 1: A\n- [ ] Phase 2: B",
    ["Phase 1|A|done", "Phase 2|B|pending"],
  ],
  [
    "a roadmap with its phases under a milestone's heading",
    "## Milestones\n- [x] Phase 1: Beta\n- [ ] Phase 2: Launch\n### Launch\n- [x] **Phase 3: A**\n- [ ] **Phase 4: B**",
    ["Phase 3|A|done", "Phase 4|B|pending"],
  ],
  ["a no-break space after a dash", "## Tasks\n- [x] A\n-\u00a0[ ] B\n- [x] C", ["|A|done", "|B|pending", "|C|done"]],
  ["a wide space after a number", "## Steps\n1.\u3000Aa\n2.\u3000Bb", ["1|Aa|pending", "2|Bb|pending"]],
  [
    "Kiro's tasks",
    "- [x] 1. A\n  - _Requirements: 1.1_\n- [-] 2. B\n- [ ] 3. C\n  - [-] 3.1 c",
    ["1|A|done", "2|B|active", "3|C|active"],
  ],
  ["a checklist with other boxes", "## Tasks\n- [/] A\n- [>] B\n- [-] C", ["|A|active", "|B|pending", "|C|skipped"]],
  [
    "Conductor's plan",
    "## Phase 1: A [checkpoint: 4be91c0]\n- [x] a\n- [-] b\n## Phase 2: B\n- [x] a\n- [/] b\n## Phase 3: C\n- [~] a\n- [ ] b",
    ["Phase 1|A|done", "Phase 2|B|active", "Phase 3|C|active"],
  ],
  [
    "a reviewed BMAD story",
    `${STORY}- [x] Task 1: A\n- [x] Task 2: B\n### Review Follow-ups (AI)\n- [ ] C\n## Dev Notes\n### Implementation\n#### 1. X\n#### 2. Y\n## Senior Developer Review (AI)\n### Action Items\n- [ ] C`,
    ["Task 1|A|done", "Task 2|B|done", "|C|pending"],
  ],
  [
    "a closed Backlog.md task",
    "---\ntitle: Cache\nstatus: Done\n---\n## Description\nx\n## Implementation Plan\n1. A\n2. B",
    ["1|A|done", "2|B|done"],
  ],
  [
    "a table of phases",
    "## Phases\n| Phase | Name | Status |\n|---|---|---|\n| 1 | **A** | ✅ Done |\n| 2 | B | In progress |\n| Phase 3: C | c | |",
    ["Phase 1|A|done", "Phase 2|B|active", "Phase 3|C|pending"],
  ],
  ["a no-break space", "### [x] 1. A\n###\u00a0[ ] 2. B", ["1|A|done", "2|B|pending"]],
];

describe.each(SHAPES)("%s", (_shape, text, steps) => {
  test("is read", () => expect(read(text)).toEqual(steps));

  test("reads the same once it is conformed", () => {
    const after = parsePlan(applyEdits(text, conform(parsePlan(text), { rewrite: false })));
    expect(after.source).toBe("markers");
    expect(after.steps.map(({ title, status }) => `${title}|${status}`)).toEqual(
      steps.map((step) => step.replace(/^.*?\|/, "")),
    );
  });

  test.each([
    ["CRLF and a BOM", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["upper case", text.toUpperCase()],
    ["extra blank lines", `\n\n${text.replaceAll("\n", "\n\n")}`],
  ])("reads the same with %s", (_kind, saved) => {
    expect(read(saved).join().toLowerCase()).toBe(steps.join().toLowerCase());
  });
});

test("any mix of these shapes keeps its steps in order and inside the text", () => {
  const lines = fc.array(fc.constantFrom(...SHAPES.flatMap(([, text]) => text.split("\n"))), { size: "medium" });
  fc.assert(
    fc.property(lines, (all) => {
      const { steps } = parsePlan(all.join("\n"));
      expect(steps.map(({ line }) => line)).toEqual([...new Set(steps.map(({ line }) => line))].sort((a, b) => a - b));
      for (const { line, endLine } of steps) expect(line <= endLine && endLine <= all.length).toBe(true);
    }),
  );
});

test("the front matter's title gives way only to a top heading", () => {
  expect(parsePlan("---\ntitle: 'Cache: `all`'\n---\n## Description").title).toBe("Cache: all");
  expect(parsePlan("---\ntitle: Cache\n---\n# Queue").title).toBe("Queue");
});

test.each([
  "Add the states (pending, blocked, done)",
  "Add the states (pending, running, failed)",
  "Set job status to COMPLETED",
])("%j is all title", (title) => expect(read(`## Step 1: ${title}\n## Step 2: B`)[0]).toBe(`Step 1|${title}|pending`));

describe("numbers that start again", () => {
  test.each([
    "## Server\n### Step 1: A\n### Step 2: B\n## Browser\n### Step 1: C\n### Step 2: D",
    "## Server\n**Step 1: A**\n\n**Step 2: B**\n## Browser\n**Step 1: C**\n\n**Step 2: D**",
    "## Server changes\n1. A\n2. B\n## Browser changes\n1. C\n2. D",
    "## Server changes\n### A\n### B\n## Browser changes\n### C\n### D",
  ])("go on in %j", (text) => expect(titles(text)).toEqual(["A", "B", "C", "D"]));

  test.each([
    "## Server\n### Step 1: A\n### Step 2: B\n## Details\n### Step 1: A in full\n### Step 2: B in full",
    "## Option one\n### Step 1: A\n### Step 2: B\n## Option two\n### Step 1: C\n### Step 2: D",
    "## Proposed changes\n1. A\n2. B\n## Detailed changes\n1. C\n2. D",
  ])("do not in %j", (text) => expect(titles(text)).toEqual(["A", "B"]));
});

test("one bug's changes do not hide the other bug", () => {
  expect(titles("## Bug 1: A\n## Bug 2: B\n### Changes\n1. x\n2. y")).toEqual(["A", "B"]);
});

test.each([
  "## Risks\n| # | Risk | Status |\n|---|---|---|\n| 1 | x | Pending |\n| 2 | y | Done |",
  `## Context\n\`\`\`xml\n${task("A")}${task("B")}\`\`\``,
  "# Audit of the cache\n## 1. x\n## 2. y",
  "# Meeting notes\n1. x\n2. y",
  "# 缓存修复总结\n## 1. x\n## 2. y",
])("%j has no steps", (text) => expect(titles(text)).toEqual([]));

test.each(["# Add a weekly report\n## 1. A\n## 2. B", "# Cache audit\n## Steps\n1. A\n2. B"])("%j has steps", (text) =>
  expect(titles(text)).toEqual(["A", "B"]),
);

test.each([
  ["a table's cell", "| Step | Status |\n|-|-|\n| Aa | Done |\n| Bb | Pending |", "| Bb | in progress |"],
  ["Kiro's box", "- [x] 1. A\n  - _Requirements: 1_\n- [ ] 2. B", "- [-] 2. B"],
  ["a box after a no-break space", "- [x] A\n-\u00a0[ ] B", "-\u00a0[~] B"],
  ["a marker after a no-break space", "## [x] A\n##\u00a0[ ] B", "##\u00a0[~] B"],
])("starting a step changes %s", (_what, text, written) => {
  const plan = parsePlan(text);
  const { line } = plan.steps[1];
  expect(markSteps(plan, new Map([[line, "active"]]))).toEqual([{ line, remove: 1, insert: [written] }]);
});

test("starting a task block changes its name alone", () => {
  const plan = parsePlan(task("A") + task("B"));
  expect(markSteps(plan, new Map([[plan.steps[1].line, "active"]]))).toMatchObject([
    { remove: 1, insert: ["  <name>(in progress) B</name>"] },
  ]);
});

test("a BMAD story with headings for tasks keeps its follow-ups, and Conform says why it leaves it alone", () => {
  const text = `${STORY}### Task 1: A\n- [x] a\n### Task 2: B\n- [ ] b\n### Review Follow-ups (AI)\n- [ ] C`;
  expect(read(text)).toEqual(["Task 1|A|done", "Task 2|B|pending", "|C|pending"]);
  expect(conform(parsePlan(text), { rewrite: false })).toEqual([]);
  expect(conformObstacle(parsePlan(text))).toBe("some of its steps are headings and others are checkboxes");
});

test("a Progress row gives no status to two steps that share its label", () => {
  const text = "## Server\n### Step 1: A\n### Step 2: B\n## Browser\n### Step 1: C\n## Progress\n| Step 1 | Done |";
  expect(read(text)).toEqual(["Step 1|A|pending", "Step 2|B|pending", "Step 1|C|pending"]);
});
