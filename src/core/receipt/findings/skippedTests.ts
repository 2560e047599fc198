// The tests and suites that an edit puts a skip on. A skip under a condition is a test's own business.

import { memoizeByObject } from "../../base/memoize";
import { isPlaced } from "../../changes/hunks";
import type { EditText } from "../../session/edit";
import { type DiffLine, diffLine, hunksOf, isComment, sideOf } from "./netLines";
import { functionNameIn, SKIPS, suiteNameIn, testNameAt } from "./testIdioms";

/** How many lines of decorators or of a docstring may lie between a skip and its test. */
const REACH = 40;
/** A decorator or an attribute, or the bracket that ends one. */
const DECORATES = /^(?:[@[)\]]|#\[|$)/;
/** The end of a signature that began on an earlier line. */
const ENDS_SIGNATURE = /^(?:\{$|\))/;
const RUBY_SKIP = /^(?:skip|pending)\b/;

export interface Skip {
  /** Of the test or suite. */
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

/** Only on what was there before the edit. */
export const skipsBy = memoizeByObject((source: EditText): Skip[] =>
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
