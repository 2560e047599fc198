import { refusalOf } from "../../src/core/plan/limits";
import { parsePlan } from "../../src/core/plan/parse";

const emphasis = `${"*a **b ".repeat(28)}${"b** a* ".repeat(28)}`;
const stairs = Array.from({ length: 48 }, (_, depth) => `${"  ".repeat(depth)}- a\n`).join("");

/** A shape's name, the text that opens it, and the text that repeats. */
const SHAPES = [
  [
    "ordinary plan",
    "# Plan\n",
    "## Step 1: Add `a`\n\nSome **prose** on why.\n\n- [x] one\n- [ ] two\n\n```\ncode\n```\n",
  ],
  ["headings", "", "## 1. *a* b c d e f g h i\n"],
  ["flat list", "## Steps\n", "1. **a**: `b` and some more words to fill the line\n"],
  ["one nested list", "- a\n", "  - [ ] b\n"],
  ["deep lists", "", stairs],
  ["list signs on one line", "", `${"- ".repeat(49)}a\n`],
  ["lazy lines in a deep quote", `${"> ".repeat(49)}a\n`, "b\n"],
  ["blank lines in a deep list", `${"- ".repeat(49)}a\n`, `\n${" ".repeat(98)}b\n`],
  ["one paragraph", "", "some words on a line that is about fifty long\n"],
  ["underlined headings", "", "a\n---\n\n"],
  ["nested emphasis in headings", "", `## [ ] ${emphasis}\n`],
  ["nested emphasis in a list", "## Steps\n", `- [ ] ${emphasis}\n`],
  ["brackets in headings", "", `## ${"![".repeat(95)}a${"](b)".repeat(50)}\n`],
  ["dense emphasis in a list", "## Steps\n", `1. [ ] **a**: ${"*a _b ".repeat(4)}${"b_ a* ".repeat(4)}\n`],
  ["dense brackets in headings", "", `## ![![${"[".repeat(6)}a${"](b)".repeat(8)}\n`],
  ["todos", "---\ntodos:\n", "  - id: a\n    content: b\n    status: pending\n", "---\n"],
];

let words = 0;
/** Replaces each word `a` by a letter that was not used lately, so that no cache spares the parser a repeat. */
const withDistinctWords = (text) => text.replace(/\ba\b/g, () => String.fromCharCode(0x4e00 + (words++ % 20_000)));

/** Processor time, which other programs on the machine disturb less than the clock's. The best of three. */
function milliseconds(repeated) {
  const times = [1, 2, 3].map(() => {
    const text = withDistinctWords(repeated);
    const before = process.cpuUsage();
    parsePlan(text);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

function mostRepeats(textOf) {
  let [fits, tooMany] = [1, 20_000];
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >> 1;
    if (refusalOf(withDistinctWords(textOf(middle))) === null) fits = middle;
    else tooMany = middle;
  }
  return fits;
}

// Warms up the compiler, whose time would otherwise count against the first shape.
const [[, title, step]] = SHAPES;
for (let round = 0; round < 30; round++) parsePlan(withDistinctWords(title + step.repeat(100)));

const rows = SHAPES.map(([shape, opening, unit, closing = ""]) => {
  const textOf = (repeats) => opening + unit.repeat(repeats) + closing;
  const repeats = mostRepeats(textOf);
  const [full, tenth] = [milliseconds(textOf(repeats)), milliseconds(textOf(Math.round(repeats / 10)))];
  const figures = {
    KiB: textOf(repeats).length / 1024,
    "ms at the limit": full,
    "ms at a tenth": tenth,
    ratio: full / tenth,
  };
  return [shape, Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Math.round(value)]))];
});
console.table(Object.fromEntries(rows));
