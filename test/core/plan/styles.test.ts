import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePlan } from "../../../src/core/plan/parse";

const read = (text) => parsePlan(text).steps.map(({ label, title, status }) => `${label}|${title}|${status}`);
const titles = (text) => parsePlan(text).steps.map(({ title }) => title);
const FENCE = "```";

const STYLES = [
  [
    "plan mode, by file",
    "# Cache\n## Context\n1. slow\n## Changes\n### `a.ts`\n1. x\n### Tests\n### Risks\n## Verification\n1. run",
    "the work section's headings",
    ["|a.ts|pending", "|Tests|pending"],
  ],
  [
    "plan mode, with bold leads",
    "# Cache\n## Approach\n**Step 1: Store**\n\n- [x] a\n\n**Step 2: Evict** when full\n## Notes\n- [ ] b",
    "bold lead lines",
    ["Step 1|Store|done", "Step 2|Evict when full|pending"],
  ],
  [
    "plan mode, with bullets",
    "# Cache\n## Goals\n- fast\n- small\n## Implementation\n- Store\n- Port 80: close it",
    "a bulleted list",
    ["|Store|pending", "|Port 80: close it|pending"],
  ],
  [
    "a design with phases",
    "# Cache\n## Design\n### 1. Keys\n### 2. Values\n## Rollout\n1. **Phase 1**: Store\n2. **Phase 2**: Evict",
    "a numbered list",
    ["Phase 1|Store|pending", "Phase 2|Evict|pending"],
  ],
  [
    "Superpowers, quoting Markdown that holds code",
    `# Cache\n## Chunk 1: A\n### Task 1: Guide\n- [x] **Step 1: Write**\n\n${FENCE}markdown\n${FENCE}sh\nls\n${FENCE}\n### Task 9: No\n${FENCE}\n## Chunk 2: B\n### Task 2: Ship\n- [x] **Step 1: Tag**\n- [ ] **Step 2: Push**`,
    "numbered headings",
    ["Task 1|Guide|done", "Task 2|Ship|active"],
  ],
  [
    "Spec Kit",
    "# Tasks: Cache\n## Phase 1: Setup\n- [x] T001 a\n## Phase 2: Store\n- [ ] T002 b\n## Final Phase: Polish\n- [ ] T003 c\n## Implementation Strategy\n1. x",
    "numbered headings",
    ["Phase 1|Setup|done", "Phase 2|Store|pending", "Final Phase|Polish|pending"],
  ],
  [
    "Kiro",
    "# Implementation Plan\n- [x] 1. Store\n- [ ] 2. Evict\n- [x] 2.1 By age\n- [ ]* 2.2 By size\n- [ ] 3. Ship\n  - [ ] 3.1 Tag",
    "checkboxes",
    ["1|Store|done", "2|Evict|active", "3|Ship|pending"],
  ],
  [
    "OpenSpec",
    "## 1. Store\n- [x] 1.1 a\n## 2. Testing\n- [ ] 2.1 b",
    "numbered headings",
    ["1|Store|done", "2|Testing|pending"],
  ],
  [
    "Cursor",
    '---\nname: Cache\ntodos:\n  - id: a\n    content: "Store: `all`"\n    status: completed\n\n  - id: b\n    content: Evict\n    status: in_progress\n  - id: c\n    status: cancelled\n---\n## Step 1: X\n## Step 2: Y',
    "front-matter todos",
    ["|Store: all|done", "|Evict|active", "|c|skipped"],
  ],
  [
    "an ExecPlan",
    "# Cache\n## Progress\n- [x] (2025-03-04 10:00Z) Store.\n- [ ] Evict.\n## Plan of Work\n### Stage A: X\n### Stage B: Y",
    "a progress checklist",
    ["|Store|done", "|Evict|pending"],
  ],
  ["Chinese", "## 第一步：存储 ✅\n## 第二步：清理", "numbered headings", ["第一步|存储|done", "第二步|清理|pending"]],
  ["Korean", "## 1단계: 저장\n## 2단계: 정리", "numbered headings", ["1단계|저장|pending", "2단계|정리|pending"]],
  [
    "Japanese",
    "## 実装手順\n1. 保存\n2. 削除\n## 検証手順\n1. 実行",
    "a numbered list",
    ["1|保存|pending", "2|削除|pending"],
  ],
  [
    "a language with no known word",
    "## Vaihe 1: Tallenna\n### 1. a\n### 2. b\n## Vaihe 2: Poista",
    "numbered headings",
    ["Vaihe 1|Tallenna|pending", "Vaihe 2|Poista|pending"],
  ],
];

describe.each(STYLES)("%s", (_style, text, source, steps) => {
  test("is read", () => expect([parsePlan(text).source, read(text)]).toEqual([source, steps]));

  test.each([
    ["CRLF and a BOM", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["upper case", text.toUpperCase()],
    ["lower case", text.toLowerCase()],
    ["extra blank lines", `\n\n${text.replaceAll("\n", "\n\n")}`],
  ])("reads the same with %s", (_kind, saved) => {
    expect(read(saved).join().toLowerCase()).toBe(steps.join().toLowerCase());
  });
});

describe("status", () => {
  test.each([
    ["✅ Step 1: Store", "Store|done"],
    ["Step 1: Store — Done", "Store|done"],
    ["Step 1: Store DONE", "Store|done"],
    ["Step 1 (completed 2025-03-04): Store", "Store|done"],
    ["~~Step 1: Store~~", "Store|done"],
    ["Step 1: ~~Store~~ (skipped)", "Store|skipped"],
    ["Step 1: Store 🚧 In progress", "Store|active"],
    ["Step 1: Store [BLOCKED]", "Store|blocked"],
    ["Step 1: Store\n**Status:** Complete, see #4", "Store|done"],
    ["Step 1: Store\n- Status: not done", "Store|pending"],
    ["Step 1: Store\n### 1.1 A ✅\n### 1.2 B", "Store|active"],
    ["Step 1: Store\n- ✅ **1.1** A\n- **1.2** B", "Store|active"],
    ["Step 1: Store\n- ✅ All tests pass", "Store|pending"],
    ["Step 1: Store\n## Progress\n| Step 1 | Store | Done |", "Store|done"],
    ["Step 1: Store\n## Progress\n**Step 1 complete**", "Store|done"],
    ["Step 1: Mark orders as done", "Mark orders as done|pending"],
    ["Step 1: Show a ✓ icon", "Show a ✓ icon|pending"],
    ["Step 1: Store (complete rewrite)", "Store (complete rewrite)|pending"],
    ["Step 1 — Complete the form", "Complete the form|pending"],
  ])("of %j", (heading, expected) => expect(read(`## ${heading}\n## Step 2: Evict`)[0]).toBe(`Step 1|${expected}`));

  test("of a marked heading is its marker's, and its title loses the signs", () => {
    expect(read("## [ ] ✅ Step 1: ~~Store~~ — DONE\nStatus: done")).toEqual(["Step 1|Store|pending"]);
  });
});

describe("sections", () => {
  test("marked steps directly under Context are steps", () => {
    expect(read("# T\n## Context\n### [x] A\n### [~] B")).toEqual(["|A|done", "|B|active"]);
  });

  test.each(["### Step 1: X\n### Step 2: Y", "- [ ] 1. X\n- [ ] 2. Y", "### Tasks\n1. X\n2. Y"])(
    "Delegation gives no steps from %j",
    (body) => expect(titles(`## Delegation\n${body}\n## Approach\n1. A\n2. B`)).toEqual(["A", "B"]),
  );

  test.each([
    "# Queue research\n## 1. Kafka\n## 2. NATS",
    "# Queues\n## Lifecycle\n1. Open\n2. Close",
    "# Queues\n## HTTP 404: Missing\n## HTTP 500: Broken",
    "# Queues\n## Success criteria\n- [ ] Fast\n- [ ] Small",
    "---\ntodos: [\n---\n# Queues",
  ])("%j has no steps", (text) => expect(titles(text)).toEqual([]));
});

test("a title is cut at 400 characters", () => {
  expect(titles(`## [ ] ${"a[".repeat(300)}`)).toEqual([`${"a[".repeat(197)}a…`]);
});

test("the steps after the deepest list and quote that the limits allow are still read", () => {
  expect(titles(`## [ ] A\n${"- ".repeat(50)}a\n\n${">".repeat(100)} a\n\n## [ ] B`)).toEqual(["A", "B"]);
});

test("a plan reads the same wherever the parser's sections end", () => {
  const body = `## [ ] A\n- [x] a\n  - [ ] b\n\n${FENCE}\n${"## [ ] no\n".repeat(120)}${FENCE}\n[ ] B\n---\n- [x] c`;
  const before = fc.array(fc.constantFrom("text", "", "# Title", "- a\n  b", "> q", "<!--\n# x\n-->"), {
    maxLength: 90,
    size: "max",
  });
  fc.assert(
    fc.property(before, (blocks) => {
      const opening = blocks.map((block) => `${block}\n\n`).join("");
      const gap = opening.split("\n").length - 1;
      expect(parsePlan(opening + body).steps.map(({ line, items }) => [line - gap, items.length])).toEqual([
        [1, 2],
        [127, 1],
      ]);
    }),
  );
});

test("emphasis and brackets stay as written on a line with too many of them to parse quickly", () => {
  expect(titles(`## [ ] ${"*a* ".repeat(13)}\`b\``)).toEqual([`${"*a* ".repeat(13)}b`]);
  expect(titles(`## [ ] ${"[a](b) ".repeat(13)}*c*`)).toEqual([`${"[a](b) ".repeat(13)}c`]);
});
