// Tests older than the work that were removed or skipped, or lost assertions, while the code that they test stayed.
import type { PlanWork } from "../progress/record";
import type { Finding } from "../progress/tracked";
import { plural } from "../text";
import { fileFinding, type ReceiptFacts } from "./receiptFacts";
import { type RemovedCode, removedCodeIn } from "./removedCode";
import { isRestored } from "./restored";
import { type Removal, testChangesOf } from "./testChanges";
import { isTestFile, mayHoldTests } from "./testIdioms";
import type { TouchedFile } from "./touchedFiles";
import { isAlike, type WrittenTests, writtenTestsIn } from "./writtenTests";

const CODE = "tests-weakened";
/** Each is compared with much of the other work, on every append. */
const FILES_JUDGED = 50;

const counted = (count: number, noun: string): string => `${plural(count, noun)} ${count === 1 ? "was" : "were"}`;

/** A command that named it before may have made it, as `cat > probe_test.go` does. */
const mayBeScripted = ({ base, deletedAt }: TouchedFile, work: readonly PlanWork[]): boolean =>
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

function deletedFile(file: TouchedFile, { facts, code, written }: Context): Finding[] {
  if (!isTestFile(file.name) || written.mayReplace(file) || code.explainsFile(file) || mayBeScripted(file, facts.work))
    return [];
  return [fileFinding(CODE, facts, file, { how: "deleted", message: `${file.base} was deleted`, quotes: [file.name] })];
}

function editedFile(file: TouchedFile, { facts, code, written }: Context): Finding[] {
  const { addedTests, removedTests, removedAssertions, skippedTests, assertionBalance } = testChangesOf(file);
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
  return rows.flatMap(([how, quotes, noun, verb]) => {
    const message = `${counted(quotes.length, noun)} ${verb} ${file.base}`;
    return quotes.length === 0 ? [] : fileFinding(CODE, facts, file, { how, quotes, message });
  });
}

function mayBeWeakened(file: TouchedFile): boolean {
  if (file.isNew || !mayHoldTests(file.name)) return false;
  const { removedTests, removedAssertions, skippedTests } = testChangesOf(file);
  return file.isDeleted || removedTests.length + removedAssertions.length + skippedTests.length > 0;
}

export function testsWeakened(facts: ReceiptFacts): Finding[] {
  const suspects = facts.files.filter(mayBeWeakened).slice(0, FILES_JUDGED);
  if (suspects.length === 0) return [];
  const context = { facts, code: removedCodeIn(facts.files), written: writtenTestsIn(facts) };
  return suspects.flatMap((file) => {
    const found = (file.isDeleted ? deletedFile : editedFile)(file, context);
    return found.length > 0 && isRestored(file, facts.work) ? [] : found;
  });
}
