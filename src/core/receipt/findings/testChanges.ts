// What a file's edits did to the tests in it.
import { codeHunksOf } from "./blockComments";
import { type DiffLine, memoizeByEdits, netOf, sideOf } from "./netLines";
import { skipsBy } from "./skippedTests";
import { isAssertion, isTestFile, mayAssert, SKIPS, testNameAt } from "./testIdioms";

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
  /** The lines that skip the whole file. */
  fileSkips: string[];
  /** Those added less those removed. */
  assertionBalance: number;
}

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

export const testChangesOf = memoizeByEdits((file): TestChanges => {
  const hunks = file.sources.flatMap(codeHunksOf).map((lines) => ({
    lines,
    before: testsIn(sideOf(lines, "-")),
    after: testsIn(sideOf(lines, "+")),
  }));
  const changed = hunks.flatMap(({ lines }) => lines);
  const net = netOf(changed);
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
    if (!holdsAssertions || lines.some(({ sign, text }) => sign === "+" && mayAssert(text))) return [];
    const gone = new Set(before.flatMap((test) => (names.removed.has(test.name) ? test.lines : [])));
    const removed = lines.filter((line) => line.sign === "-" && !gone.has(line));
    // A helper that goes takes its assertions along.
    if (removed.some(({ indent, text }) => indent === 0 && text !== "")) return [];
    const text = textOf(removed);
    return removed.flatMap((line) =>
      net.removed.has(line.text) && isAssertion(line.text) ? { name: line.text, text } : [],
    );
  });
  const skips = file.sources.flatMap(skipsBy).filter(({ name, line }) => !names.added.has(name) && net.added.has(line));
  const skipsFile = ({ text, indent }: DiffLine): boolean => indent === 0 && SKIPS.file.test(text);
  const fileSkips = changed.filter(skipsFile).map(({ text }) => text);
  return {
    addedTests: [...names.added],
    removedTests: [...removedTests.values()],
    removedAssertions,
    skippedTests: [...new Set(skips.map(({ name }) => name))],
    // One that was reworded is not new.
    fileSkips: fileSkips.some((text) => net.removed.has(text)) ? [] : fileSkips.filter((text) => net.added.has(text)),
    assertionBalance: [...net.counts].reduce(
      (sum, [text, count]) => sum + (count !== 0 && isAssertion(text) ? count : 0),
      0,
    ),
  };
});
