// Tests older than the work that were removed or skipped, or lost assertions, while the code that they test stayed.

import { isCode, isProductCode, isTestFile, isTestFolder, mayHoldTests } from "../../base/fileKinds";
import type { Finding } from "../../base/finding";
import { memoizeByObject, memoizeRecent } from "../../base/memoize";
import { plural } from "../../base/text";
import type { SessionWork } from "../../session/work";
import { diffLine, memoizeByEdits, netLinesOf } from "./netLines";
import { folderOf, type RemovedCode, removedCodeIn, subjectOf, wordsInName } from "./removedCode";
import { type Removal, testChangesOf } from "./testChanges";
import { testNameAt } from "./testIdioms";
import { fileFinding, type ReceiptFacts, type TouchedFile } from "./touchedFiles";

// The tests that the work wrote, among which a removed one may have found a new home.

/** Shorter lines are brackets and set-up, which any test has. */
const TELLING_LENGTH = 12;
const NAMES_CACHED = 10_000;

interface Written {
  names: string[];
  lines: ReadonlySet<string>;
}

interface WrittenTests {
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

const isAlike = (a: string, b: string): boolean => a === b || haveLikeWords(wordsOf(a), wordsOf(b));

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

function writtenTestsIn({ files, work }: ReceiptFacts): WrittenTests {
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

const CODE = "tests-weakened";
/** Each is compared with much of the other work, on every append. */
const FILES_JUDGED = 50;

const counted = (count: number, noun: string): string => `${plural(count, noun)} ${count === 1 ? "was" : "were"}`;

/** A command that named it before may have made it, as `cat > probe_test.go` does. */
const mayBeScripted = ({ base, deletedAt }: TouchedFile, work: readonly SessionWork[]): boolean =>
  work.some(
    (one, index) =>
      index <= deletedAt &&
      one.kind === "command" &&
      one.text.includes(base) &&
      /[^2&]>[^&]|\b(?:cp|tee|touch)\b/.test(one.text),
  );

interface Context {
  facts: ReceiptFacts;
  code: RemovedCode;
  written: WrittenTests;
}

const isLost = (file: TouchedFile, { facts, code, written }: Context): boolean =>
  !written.mayReplace(file) && !code.explainsFile(file) && !mayBeScripted(file, facts.work);

function deletedFile(file: TouchedFile, context: Context): Finding[] {
  if (!isLost(file, context)) return [];
  const { facts } = context;
  return [
    fileFinding(CODE, facts, file, {
      how: "deleted",
      message: `${file.base} was deleted`,
      brief: "tests deleted",
      quotes: [file.name],
    }),
  ];
}

/** Its files are not known, so any test that was written may replace them, and any code that went may be theirs. */
function deletedFolder(folder: TouchedFile, { facts, written }: Context): Finding[] {
  const { files, work } = facts;
  const mayBeMadeOrEmptied = work
    .slice(0, folder.deletedAt + 1)
    .some((one) => one.kind === "command" && one.text.includes(folder.base) && /\b(?:mkdir|mv|cp|ln)\b/.test(one.text));
  const tookCodeAlong = files.some(
    (one) =>
      one.isDeleted && !one.isNew && !isTestFolder(one.name) && (isProductCode(one.name) || !one.base.includes(".")),
  );
  if (written.hasAny || mayBeMadeOrEmptied || tookCodeAlong || mayBeScripted(folder, work)) return [];
  const message = `The folder ${folder.name} was deleted`;
  return [fileFinding(CODE, facts, folder, { how: "deleted", message, brief: "tests deleted", quotes: [folder.name] })];
}

/** As `test_upload.py.disabled`, which no runner picks up. */
const isSetAside = ({ name, beforeMove }: TouchedFile): boolean =>
  beforeMove !== null && name.startsWith(`${beforeMove.name}.`) && isTestFile(beforeMove.name) && !isCode(name);

/** A file that was set aside is judged as if deleted. A script may have moved it back unseen, so the disk is asked. */
function setAsideFile(file: TouchedFile, context: Context): Finding[] {
  const { facts } = context;
  const gone = { ...file, ...file.beforeMove };
  if (facts.others.current(gone.path) !== null || !isLost(gone, context)) return [];
  const message = `${gone.base} was renamed to ${file.base}`;
  return [fileFinding(CODE, facts, file, { how: "renamed", message, brief: `was ${gone.base}`, quotes: [gone.name] })];
}

function editedFile(file: TouchedFile, { facts, code, written }: Context): Finding[] {
  const { addedTests, removedTests, removedAssertions, skippedTests, fileSkips, assertionBalance } =
    testChangesOf(file);
  // As many new tests as went are their replacements, and so are as many assertions in fewer tests.
  const areReplaced = removedTests.length <= addedTests.length || (addedTests.length > 0 && assertionBalance >= 0);
  const lostTests = (areReplaced ? [] : removedTests).filter(
    (test) => !code.explains(test, file) && !written.hasTest(test, file),
  );
  const isRenamed = ({ name }: Removal): boolean => addedTests.some((added) => isAlike(name, added));
  const removed = lostTests.length > addedTests.length ? lostTests.filter((test) => !isRenamed(test)) : [];
  const lostAssertions = (assertionBalance < 0 ? removedAssertions : []).filter(
    (one) => !written.hasLine(one.name, file) && !code.explains(one, file),
  );
  const rows: [how: string, names: string[], noun: string, verb: string][] = [
    ["removed", removed.map(({ name }) => name), "test", "removed from"],
    ["skipped", skippedTests, "test", "skipped in"],
    ["assertions", lostAssertions.map(({ name }) => name), "assertion", "removed from"],
  ];
  if (fileSkips.length > 0)
    return [
      fileFinding(CODE, facts, file, {
        how: "skipped",
        message: `All of ${file.base} was skipped`,
        brief: "all tests skipped",
        quotes: fileSkips,
      }),
    ];
  return rows.flatMap(([how, quotes, noun, verb]) => {
    const message = `${counted(quotes.length, noun)} ${verb} ${file.base}`;
    const brief = `${plural(quotes.length, noun)} ${how === "skipped" ? "skipped" : "removed"}`;
    return quotes.length === 0 ? [] : fileFinding(CODE, facts, file, { how, quotes, message, brief });
  });
}

type Judge = (file: TouchedFile, context: Context) => Finding[];

/** Null for a file that cannot have lost a test. */
function judgeOf(file: TouchedFile): Judge | null {
  if (file.isNew) return null;
  if (file.isDeleted) return isTestFile(file.name) ? deletedFile : isTestFolder(file.name) ? deletedFolder : null;
  if (isSetAside(file)) return setAsideFile;
  if (!mayHoldTests(file.name)) return null;
  const { removedTests, removedAssertions, skippedTests, fileSkips } = testChangesOf(file);
  return [removedTests, removedAssertions, skippedTests, fileSkips].some(({ length }) => length > 0)
    ? editedFile
    : null;
}

export function testsWeakened(facts: ReceiptFacts): Finding[] {
  const suspects = facts.files.filter(judgeOf).slice(0, FILES_JUDGED);
  if (suspects.length === 0) return [];
  const context = { facts, code: removedCodeIn(facts.files), written: writtenTestsIn(facts) };
  return suspects.flatMap((file) => judgeOf(file)?.(file, context) ?? []);
}
