// The tests that the work wrote, among which a removed one may have found a new home.
import { memoizeByObject, memoizeRecent } from "../../base/memoize";
import { diffLine, memoizeByEdits, netLinesOf } from "./netLines";
import type { ReceiptFacts } from "./receiptFacts";
import { folderOf, subjectOf, wordsInName } from "./removedCode";
import { type Removal, testChangesOf } from "./testChanges";
import { mayHoldTests, testNameAt } from "./testIdioms";
import type { TouchedFile } from "./touchedFiles";

/** Shorter lines are brackets and set-up, which any test has. */
const TELLING_LENGTH = 12;
const NAMES_CACHED = 10_000;

interface Written {
  names: string[];
  lines: ReadonlySet<string>;
}

export interface WrittenTests {
  hasAny: boolean;
  /** In a file other than the one that it left. */
  hasTest(test: Removal, from: TouchedFile): boolean;
  hasLine(line: string, from: TouchedFile): boolean;
  /** Whether new tests may stand in for a deleted file, whose own are not known. */
  mayReplace(file: TouchedFile): boolean;
}

const wordsOf = memoizeRecent(
  (name) => ({
    all: new Set(wordsInName(name)),
    // In `TestUpload_RetriesTwice`, what is left when the function under test changes.
    behaviour: new Set(wordsInName(/^[^_ ]+_(\w+)$/.exec(name)?.[1] ?? "")),
  }),
  NAMES_CACHED,
);

function overlap(ours: ReadonlySet<string>, theirs: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const word of ours) if (theirs.has(word)) shared++;
  return 3 * shared >= 2 * Math.max(ours.size, theirs.size, 1);
}

type Words = ReturnType<typeof wordsOf>;

const haveLikeWords = (a: Words, b: Words): boolean =>
  overlap(a.all, b.all) || (a.behaviour.size > 1 && overlap(a.behaviour, b.behaviour));

export const isAlike = (a: string, b: string): boolean => a === b || haveLikeWords(wordsOf(a), wordsOf(b));

/** Whether a removed test is among those written. Both last until their file is edited again. */
const holds = memoizeByObject(({ name, text }: Removal) => {
  const body = text.split("\n").filter((line, index) => index > 0 && line.length >= TELLING_LENGTH);
  return memoizeByObject(
    ({ names, lines }: Written): boolean =>
      names.some((added) => isAlike(name, added)) ||
      (body.length > 1 && 3 * body.filter((line) => lines.has(line)).length >= 2 * body.length),
  );
});

const inEdits = memoizeByEdits(
  (file): Written => ({ names: testChangesOf(file).addedTests, lines: netLinesOf(file).added }),
);

/** As in `cat >> upload_test.go <<EOF`. */
const inScript = memoizeByObject(({ script }: { script: string }): Written[] => {
  const lines = script.includes("<<") ? script.split("\n").map((line) => diffLine("+", line)) : [];
  const names = lines.flatMap((_, index) => testNameAt(lines, index) ?? []);
  return names.length === 0 ? [] : [{ names, lines: new Set(lines.map(({ text }) => text)) }];
});

export function writtenTestsIn({ files, work }: ReceiptFacts): WrittenTests {
  const tests = files.filter(({ name, isDeleted }) => !isDeleted && mayHoldTests(name));
  const scripted = work.flatMap((one) => (one.kind === "command" && one.source ? inScript(one.source) : []));
  const all = [...tests.map(inEdits), ...scripted];
  function isOutside(from: TouchedFile, has: (written: Written) => boolean): boolean {
    const own = inEdits(from);
    return all.some((written) => written !== own && has(written));
  }
  return {
    hasAny: all.some(({ names }) => names.length > 0),
    hasTest: (test, from) => isOutside(from, holds(test)),
    hasLine: (line, from) => isOutside(from, ({ lines }) => lines.has(line)),
    mayReplace: (deleted) =>
      scripted.length > 0 ||
      tests.some(
        (file) =>
          inEdits(file).names.length > 0 &&
          (file.isNew || subjectOf(file) === subjectOf(deleted) || folderOf(file) === folderOf(deleted)),
      ),
  };
}
