import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePlan } from "../../../src/core/plan/parse";

const PULL = "https://github.com/acme/api/pull/41";
const names = (text) => parsePlan(text).steps.map(({ label, title }) => `${label}|${title}`);
const statuses = (text) => parsePlan(text).steps.map(({ status }) => status);

const MARKED = `# Rate \`limiter\`

## Context
- [ ] stray
- PR: #7

### [x] WP1: Token bucket
### [~] WP2: **Middleware**
- [x] register [it](https://example.com)
  - [ ] per-route
    overrides
- [x](https://example.com) is a link
- **PR:** [#41](${PULL})

#### Notes
* [X] load test

## Verification
`;

describe("a marked plan", () => {
  test("has its steps wherever they sit, with their items and pull requests", () => {
    expect(parsePlan(MARKED)).toMatchObject({
      title: "Rate limiter",
      source: "markers",
      steps: [
        { line: 7, endLine: 7, label: "WP1", status: "done", declared: true, items: [], pulls: [] },
        {
          line: 8,
          endLine: 16,
          title: "Middleware",
          items: [
            { line: 9, text: "register it", checked: true },
            { line: 10, text: "per-route overrides", checked: false },
            { line: 16, text: "load test", checked: true },
          ],
          pulls: [{ kind: "url", pull: { url: PULL } }],
        },
      ],
      outside: { items: [{ line: 4 }], pulls: [{ number: 7 }] },
    });
  });

  test("knows five markers, which outrank ticked items and unmarked headings", () => {
    const text = "## [ ] a\n- [x] i\n## [~] b\n## [X] c\n## [!] d\n## [-] e\n## [?] f\n## 7. g\n## [x](url)";
    expect(statuses(text)).toEqual(["pending", "active", "done", "blocked", "skipped"]);
  });

  test.each([
    ["WP2: Drop it", "WP2|Drop it"],
    ["WP2 - Drop it", "WP2|Drop it"],
    ["WP2—Drop it", "WP2|Drop it"],
    ["WP2. Drop it", "WP2|Drop it"],
    ["wp2 Drop it", "wp2|Drop it"],
    ["Phase B: Drop it", "Phase B|Drop it"],
    ["1.2 Drop it", "1.2|Drop it"],
    ["Шаг 3: Удалить", "Шаг 3|Удалить"],
    ["Step 2", "Step 2|"],
    ["S3-backed cache", "|S3-backed cache"],
    ["404 page", "|404 page"],
    ["Auth: drop Vec<String> <!-- later -->", "|Auth: drop Vec<String>"],
    ["Keep `__init__` in C#", "|Keep __init__ in C#"],
    ["Red \x1b[31mtext\x07", "|Red text"],
  ])("splits %j", (heading, expected) => expect(names(`### [ ] ${heading}`)).toEqual([expected]));

  test("gives an item to the innermost step", () => {
    const { steps } = parsePlan("## [~] A\n### [ ] B\n- [ ] inner\n### Rest\n- [ ] outer");
    expect(steps.map(({ items }) => items.map(({ text }) => text))).toEqual([["outer"], ["inner"]]);
  });

  test("takes pull requests from PR and MR lines alone, once each", () => {
    const [step] = parsePlan(
      `## [ ] A\n- see #1\n- mr: !2, !3\n- PR: ${PULL}\n- PR: <${PULL}/files>\n- PR: soon`,
    ).steps;
    expect(step.pulls).toMatchObject([{ forge: "gitlab", number: 2 }, { number: 3 }, { pull: { url: PULL } }]);
  });

  test.each(["```\n## [ ] a\n```", "<!--\n## [ ] a\n-->", "> ## [ ] a", "    ## [ ] a", "---\nk: v\n## [ ] a\n---"])(
    "has no step in %j",
    (text) => expect(names(text)).toEqual([]),
  );
});

describe("an unmarked plan", () => {
  test.each([
    ["### 1. A\n### 2. B\n## Verification\n### 1. C", ["1|A", "2|B"]],
    ["## Decisions\n### 1. X\n### 2. Y\n## Changes\n### 1. A\n### 2. B", ["1|A", "2|B"]],
    ["# Phase 2: Title\n## Step 1\n### 1. x\n### 2. y\n## Step 2: Verification", ["Step 1|", "Step 2|Verification"]],
    ["## 1. Context\n## 2. A\n## 3. B\n## 4. Verification", ["2|A", "3|B"]],
    ["## 1. Add request context\n## 2. B", ["1|Add request context", "2|B"]],
    ["## Fix the cache options\n1. A\n2. B", ["1|A", "2|B"]],
    ["### Option 1: X\n### Option 2: Y\n### ✅ WP1 A\n### WP2 B", ["WP1|A", "WP2|B"]],
    [
      "## Context\n1. x\n## Steps\n1. **A**: why\n   1. sub\n1. **Add** `b`.\n## Verification\n1. y",
      ["1|A", "2|Add b"],
    ],
    ["## Files to modify\n### 1. a.ts\n### 2. b.ts", ["1|a.ts", "2|b.ts"]],
    ["# Add request context\n1. A\n```\ncode\n```\n2. B", ["1|A", "2|B"]],
    ["## Key decisions\n1. x\n## VERIFICATION STEPS\n1. y", []],
  ])("reads %j", (text, expected) => expect(names(text)).toEqual(expected));

  test("takes status from checkboxes, and is otherwise pending by default", () => {
    const { steps } = parsePlan("## 1. A\n- [x] a\n## 2. B\n- [x] a\n- [ ] b\n## 3. C\n- [ ] a");
    expect(steps.map(({ status, declared }) => `${status} ${declared}`)).toEqual([
      "done true",
      "active true",
      "pending false",
    ]);
    expect(statuses("1. [x] A\n2. [ ] B")).toEqual(["done", "pending"]);
  });
});

describe("any text", () => {
  const fragment = fc.constantFrom(
    ...MARKED.split("\n"),
    ...["## 1. A", "## Step 2", "1. a", "   2. b", "```", "---", "k: v", "> q", "<!--", "-->", "-", "#", "\t- [ ] t"],
  );
  const documents = fc.array(fc.oneof(fragment, fc.string()), { size: "medium" }).map((lines) => lines.join("\n"));

  test("reads the same with CRLF and a BOM", () => {
    fc.assert(
      fc.property(documents, (text) => {
        expect(parsePlan(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(parsePlan(text));
      }),
    );
  });

  test("keeps steps inside the text, and items inside their step", () => {
    fc.assert(
      fc.property(documents, (text) => {
        for (const { line, endLine, items } of parsePlan(text).steps) {
          const lines = [1, line, ...items.map((item) => item.line), endLine, text.split("\n").length];
          expect(lines).toEqual(lines.toSorted((a, b) => a - b));
        }
      }),
    );
  });

  test("keeps its line numbers after front matter", () => {
    expect(parsePlan("---\nname: x\n---\n# T\n## [ ] A")).toMatchObject({ title: "T", steps: [{ line: 5 }] });
  });

  test.each([
    ["256 KiB", "é".repeat(140_000)],
    ["5,000 lines", "a\n".repeat(5000)],
    ["100 columns", `${"- ".repeat(51)}a`],
    ["2,500 list", "- - a\n".repeat(1251)],
  ])("is refused over %s", (limit, text) => {
    expect(parsePlan(`## [ ] A\n${text}`)).toMatchObject({ steps: [], refusal: expect.stringContaining(limit) });
  });
});

test.each(["- PR: {url}。", "- PR: {url}（draft）", "- PR: {url}—merged", "- PR：#41"])(
  "%s names a pull request",
  (line) => {
    const { steps } = parsePlan(`## [ ] A\n${line.replace("{url}", "https://github.com/a/b/pull/41")}`);
    expect(steps[0].pulls.map((mention) => (mention.pull ?? mention).number)).toEqual([41]);
  },
);

test("a title that is cut inside a secret keeps no part of it", () => {
  const [{ title }] = parsePlan(`## Step 1: ${"word ".repeat(75)}ghp_${"a1B2".repeat(9)} end\n## Step 2: Ship`).steps;
  expect(title).toMatch(/^word .* end$/);
  expect(title).not.toContain("a1B2");
});
