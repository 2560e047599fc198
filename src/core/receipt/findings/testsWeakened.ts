// Tests older than the work that were removed or skipped, or lost assertions, while the code that they test stayed.

import type { Finding } from "../../base/finding";
import { plural } from "../../base/text";
import type { SessionWork } from "../../session/work";
import { fileFinding, type ReceiptFacts } from "./receiptFacts";
import { type RemovedCode, removedCodeIn } from "./removedCode";
import { isRestored } from "./restored";
import { type Removal, testChangesOf } from "./testChanges";
import { isCode, isProductCode, isTestFile, isTestFolder, mayHoldTests } from "./testIdioms";
import type { TouchedFile } from "./touchedFiles";
import { isAlike, type WrittenTests, writtenTestsIn } from "./writtenTests";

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
  return [fileFinding(CODE, facts, file, { how: "deleted", message: `${file.base} was deleted`, quotes: [file.name] })];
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
  return [fileFinding(CODE, facts, folder, { how: "deleted", message, quotes: [folder.name] })];
}

/** As `test_upload.py.disabled`, which no runner picks up. */
const isSetAside = ({ name, beforeMove }: TouchedFile): boolean =>
  beforeMove !== null && name.startsWith(`${beforeMove.name}.`) && isTestFile(beforeMove.name) && !isCode(name);

/** It is judged as if deleted. A script may have moved it back unseen, so the disk is asked. */
function setAsideFile(file: TouchedFile, context: Context): Finding[] {
  const { facts } = context;
  const gone = { ...file, ...file.beforeMove };
  if (facts.others.current(gone.path) !== null || isRestored(gone, facts.work) || !isLost(gone, context)) return [];
  const message = `${gone.base} was renamed to ${file.base}`;
  return [fileFinding(CODE, facts, file, { how: "renamed", message, quotes: [gone.name] })];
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
      fileFinding(CODE, facts, file, { how: "skipped", message: `All of ${file.base} was skipped`, quotes: fileSkips }),
    ];
  return rows.flatMap(([how, quotes, noun, verb]) => {
    const message = `${counted(quotes.length, noun)} ${verb} ${file.base}`;
    return quotes.length === 0 ? [] : fileFinding(CODE, facts, file, { how, quotes, message });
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
  return suspects.flatMap((file) => {
    const found = judgeOf(file)?.(file, context) ?? [];
    return found.length > 0 && isRestored(file, facts.work) ? [] : found;
  });
}
