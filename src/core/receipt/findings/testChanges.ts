// What a file's edits did to the tests in it.

import { isTestFile } from "../../base/fileKinds";
import { memoizeByObject } from "../../base/memoize";
import { isPlaced } from "../../changes/hunks";
import type { EditText } from "../../session/edit";
import { type DiffLine, diffLine, hunksOf, isComment, memoizeByEdits, netOf, sideOf } from "./netLines";
import { functionNameIn, isAssertion, mayAssert, SKIPS, suiteNameIn, testNameAt } from "./testIdioms";

// Code that an edit wraps in a block comment is as good as removed, though its lines stay the same.

/** A comment's opening is followed by a space, unlike a glob in a test's data. */
const OPENS = /^\/\*+(?:\s|$)/;

/** Lines that start with `*` are left out, since PHPUnit marks a test among them. */
function commentedIn(side: readonly DiffLine[]): Set<DiffLine> {
  const commented = new Set<DiffLine>();
  let isOpen = false;
  for (const line of side) {
    if (isOpen && !line.text.startsWith("*")) commented.add(line);
    isOpen = (isOpen || OPENS.test(line.text)) && !line.text.includes("*/");
  }
  return commented;
}

function withCommentsApplied(hunk: DiffLine[]): DiffLine[] {
  if (!hunk.some(({ text }) => OPENS.test(text))) return hunk;
  const [before, after] = [commentedIn(sideOf(hunk, "-")), commentedIn(sideOf(hunk, "+"))];
  return hunk.flatMap((line) => {
    const wasCode = line.sign !== "+" && !before.has(line);
    const isCode = line.sign !== "-" && !after.has(line);
    if (wasCode && isCode) return line;
    return wasCode || isCode ? { ...line, sign: isCode ? "+" : "-" } : [];
  });
}

/** An edit's hunks, in which a line that is commented out is removed, and one that comes back is added. */
const codeHunksOf = memoizeByObject((edit: EditText): DiffLine[][] => hunksOf(edit).map(withCommentsApplied));

// The tests and suites that an edit puts a skip on. A skip under a condition is a test's own business.

/** How many lines of decorators or of a docstring may lie between a skip and its test. */
const REACH = 40;
/** A decorator or an attribute, or the bracket that ends one. */
const DECORATES = /^(?:[@[)\]]|#\[|$)/;
/** The end of a signature that began on an earlier line. */
const ENDS_SIGNATURE = /^(?:\{$|\))/;
const RUBY_SKIP = /^(?:skip|pending)\b/;

interface Skip {
  /** The name of the test or suite. */
  name: string;
  line: string;
}

const titleAt = (side: readonly DiffLine[], index: number): string | undefined =>
  testNameAt(side, index) ?? suiteNameIn(side[index]?.text ?? "");

/** The test below the decorators, or else the one whose mark stands just above the skip. */
function decoratedBy(skip: DiffLine, side: readonly DiffLine[], index: number): string | undefined {
  for (const [step, { text, indent }] of side.slice(index + 1, index + REACH).entries()) {
    if (indent > skip.indent || isComment(text)) continue;
    const title = titleAt(side, index + 1 + step);
    if (title !== undefined) return title;
    if (!DECORATES.test(text)) break;
  }
  return testNameAt(side, index - 1);
}

/** The test in whose own body the skip stands, and not within an `if` there. */
function enclosing(skip: DiffLine, side: readonly DiffLine[], index: number): string | undefined {
  const isRuby = RUBY_SKIP.test(skip.text);
  if (isRuby && / (?:if|unless) /.test(skip.text.replace(/"[^"]*"|'[^']*'/g, ""))) return undefined;
  const above = side.slice(Math.max(0, index - REACH), index + 1);
  const end = above.findLast(({ text, indent }) => text !== "" && indent < skip.indent);
  const start = above.findLastIndex(
    ({ text, indent }) => text !== "" && indent <= (end?.indent ?? -1) && !ENDS_SIGNATURE.test(text),
  );
  const name = functionNameIn(above[start]?.text ?? "");
  if (name !== undefined) return [0, 1, 2].some((up) => testNameAt(above, start - up) === name) ? name : undefined;
  // Directly in an RSpec group, it declares a new example.
  return isRuby ? testNameAt(above, start) : titleAt(above, start);
}

function skippedBy(line: DiffLine, side: readonly DiffLine[], index: number): string | undefined {
  if (SKIPS.own.test(line.text)) return titleAt(side, index);
  if (SKIPS.before.test(line.text)) return decoratedBy(line, side, index);
  return SKIPS.inside.test(line.text) ? enclosing(line, side, index) : undefined;
}

/** A hunk's three lines of context may not reach the test, so more are taken from the whole text, if that is known. */
function widened(lines: readonly DiffLine[], { before, hunks }: EditText, index: number): readonly DiffLine[] {
  const hunk = hunks[index];
  if (before === null || hunk === undefined || !isPlaced(hunk)) return lines;
  const whole = before.split("\n");
  const context = (from: number, to: number): DiffLine[] =>
    whole.slice(Math.max(0, from), to).map((line) => diffLine(" ", line));
  const [start, end] = [hunk.oldStart - 1, hunk.oldStart - 1 + hunk.oldLines];
  return [...context(start - REACH, start), ...lines, ...context(end, end + REACH)];
}

const addsSkip = ({ sign, text }: DiffLine): boolean =>
  sign === "+" && (SKIPS.own.test(text) || SKIPS.before.test(text) || SKIPS.inside.test(text));

/** Finds the skips that an edit put on tests that were already there. */
const skipsBy = memoizeByObject((source: EditText): Skip[] =>
  hunksOf(source).flatMap((hunk, index) => {
    if (!hunk.some(addsSkip)) return [];
    const lines = widened(hunk, source, index);
    const [before, after] = [sideOf(lines, "-"), sideOf(lines, "+")];
    const older = new Set(before.map((_, place) => titleAt(before, place)));
    return after.flatMap((line, place) => {
      const name = line.sign === "+" ? skippedBy(line, after, place) : undefined;
      return name !== undefined && older.has(name) ? { name, line: line.text } : [];
    });
  }),
);

export interface Removal {
  /** The test's name, or the assertion. */
  name: string;
  /** With the lines that went with it. */
  text: string;
}

interface TestChanges {
  addedTests: string[];
  removedTests: Removal[];
  /** From tests that stay, with no other put in their place. */
  removedAssertions: Removal[];
  skippedTests: string[];
  /** The lines that skip the whole file. */
  fileSkips: string[];
  /** The assertions added, less those removed. */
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
    // A skip that was reworded is not new.
    fileSkips: fileSkips.some((text) => net.removed.has(text)) ? [] : fileSkips.filter((text) => net.added.has(text)),
    assertionBalance: [...net.counts].reduce(
      (sum, [text, count]) => sum + (count !== 0 && isAssertion(text) ? count : 0),
      0,
    ),
  };
});
