// What a file's edits did to the tests in it.
import { type DiffLine, hunksOf, memoizeByEdits, netLinesOf, netOf } from "./netLines";
import { isAssertion, isSuite, isTestFile, SKIPS, testNameAt } from "./testIdioms";

export interface Removal {
  /** The test's name, or the assertion. */
  name: string;
  /** With the lines that went with it. */
  text: string;
}

export interface TestChanges {
  addedTests: string[];
  removedTests: Removal[];
  /** From tests that stay, with no other put in their place. */
  removedAssertions: Removal[];
  skippedTests: string[];
  /** Those added less those removed. */
  assertionBalance: number;
}

const sideOf = (hunk: readonly DiffLine[], sign: string): DiffLine[] =>
  hunk.filter((line) => line.sign === sign || line.sign === " ");

const textOf = (lines: readonly DiffLine[]): string => lines.map(({ text }) => text).join("\n");

/** The tests on one side of a hunk, each with its lines as far as the next. */
function testsIn(side: readonly DiffLine[]): { name: string; start: number; lines: DiffLine[] }[] {
  const starts = side.flatMap((_, start) => {
    const name = testNameAt(side, start);
    return name === undefined ? [] : { name, start };
  });
  return starts
    .filter(({ name, start }, index) => name !== starts[index - 1]?.name || start > (starts[index - 1]?.start ?? 0) + 3)
    .map((test, index, all) => ({ ...test, lines: side.slice(test.start, all[index + 1]?.start) }));
}

/** The older tests and suites that the hunk puts a skip on. A skip under a condition is a test's own business. */
function skipsIn(hunk: readonly DiffLine[], isOlder: (name: string) => boolean): { name: string; skip: string }[] {
  const [before, after] = [sideOf(hunk, "-"), sideOf(hunk, "+")];
  const titleAt = (side: readonly DiffLine[], index: number): string | undefined => {
    const text = side[index]?.text ?? "";
    return (
      testNameAt(side, index) ?? (isSuite(text) ? /(?<=["'`]).+?(?=["'`])|(?<=class )\w+/.exec(text)?.[0] : undefined)
    );
  };
  return after.flatMap(({ sign, text, indent }, index) => {
    if (sign !== "+") return [];
    const places = SKIPS.own.test(text)
      ? [0]
      : SKIPS.before.test(text)
        ? [-1, 1, 2, 3]
        : SKIPS.inside.test(text)
          ? [-1, -2, -3].filter(
              (step) =>
                !after
                  .slice(index + step, index)
                  .some((line) => line.indent < indent && /^(?:if|unless)\b/.test(line.text)),
            )
          : [];
    const name = places.map((step) => titleAt(after, index + step)).find(Boolean);
    const wasThere = (): boolean => before.some((_, place) => titleAt(before, place) === name);
    return name !== undefined && isOlder(name) && wasThere() ? { name, skip: text } : [];
  });
}

export const testChangesOf = memoizeByEdits((file): TestChanges => {
  const net = netLinesOf(file);
  const hunks = file.sources.flatMap(hunksOf).map((lines) => ({
    lines,
    before: testsIn(sideOf(lines, "-")),
    after: testsIn(sideOf(lines, "+")),
  }));
  const names = netOf(
    hunks.flatMap(({ before, after }) => [
      ...before.map(({ name }) => ({ sign: "-", text: name })),
      ...after.map(({ name }) => ({ sign: "+", text: name })),
    ]),
  );
  const removedTests = new Map(
    hunks
      .flatMap(({ before }) => before.filter(({ name }) => names.removed.has(name)))
      .map(({ name, lines }) => [name, { name, text: textOf(lines.filter(({ sign }) => sign === "-")) }]),
  );
  // In Rust, an assertion outside a file of tests may be the product's own.
  const holdsAssertions = isTestFile(file.name);
  const removedAssertions = hunks.flatMap(({ lines, before }) => {
    if (!holdsAssertions || lines.some(({ sign, text }) => sign === "+" && isAssertion(text))) return [];
    const gone = new Set(before.flatMap((test) => (names.removed.has(test.name) ? test.lines : [])));
    const removed = lines.filter((line) => line.sign === "-" && !gone.has(line));
    // A helper that goes takes its assertions along.
    if (removed.some(({ indent, text }) => indent === 0 && text !== "")) return [];
    const text = textOf(removed);
    return removed.flatMap((line) =>
      net.removed.has(line.text) && isAssertion(line.text) ? { name: line.text, text } : [],
    );
  });
  const skips = hunks.flatMap(({ lines }) => skipsIn(lines, (name) => !names.added.has(name)));
  return {
    addedTests: [...names.added],
    removedTests: [...removedTests.values()],
    removedAssertions,
    skippedTests: [...new Set(skips.flatMap(({ name, skip }) => (net.added.has(skip) ? name : [])))],
    assertionBalance: [...net.counts].reduce(
      (sum, [text, count]) => sum + (count !== 0 && isAssertion(text) ? count : 0),
      0,
    ),
  };
});
