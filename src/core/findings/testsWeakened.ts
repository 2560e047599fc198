// Tests older than the work that were removed or skipped, or lost assertions, while the code that they test stayed.
import type { PlanWork } from "../progress/record";
import type { Finding } from "../progress/tracked";
import { plural } from "../text";
import { netLinesOf } from "./netLines";
import { fileFinding, type ReceiptFacts } from "./receiptFacts";
import { type RemovedCode, removedCodeIn, wordsInName } from "./removedCode";
import { isRestored } from "./restored";
import { type Removal, testChangesOf } from "./testChanges";
import { isTestFile, mayHoldTests } from "./testIdioms";
import type { TouchedFile } from "./touchedFiles";

const CODE = "tests-weakened";

const counted = (count: number, noun: string): string => `${plural(count, noun)} ${count === 1 ? "was" : "were"}`;

/** Whether one name has most of the other's words. */
function isAlike(a: string, b: string): boolean {
  const [ours, theirs] = [new Set(wordsInName(a)), new Set(wordsInName(b))];
  return a === b || 3 * [...ours].filter((word) => theirs.has(word)).length >= 2 * Math.max(ours.size, theirs.size, 1);
}

/** A command that named it before may have made it, as `cat > probe_test.go` does. */
const mayBeScripted = ({ base, deletedAt }: TouchedFile, work: readonly PlanWork[]): boolean =>
  work.some(
    (one, index) =>
      index <= deletedAt &&
      one.kind === "command" &&
      one.text.includes(base) &&
      /[^2&]>[^&]|\b(?:cp|tee|touch)\b/.test(one.text),
  );

function deletedFile(
  file: TouchedFile,
  tests: readonly TouchedFile[],
  code: RemovedCode,
  facts: ReceiptFacts,
): Finding[] {
  const isReplaced = tests.some((other) => !other.isDeleted && testChangesOf(other).addedTests.length > 0);
  if (!isTestFile(file.name) || isReplaced || code.explainsFile(file) || mayBeScripted(file, facts.work)) return [];
  return [fileFinding(CODE, facts, file, { how: "deleted", message: `${file.base} was deleted`, quotes: [file.name] })];
}

function editedFile(
  file: TouchedFile,
  tests: readonly TouchedFile[],
  code: RemovedCode,
  facts: ReceiptFacts,
): Finding[] {
  const { addedTests, removedTests, removedAssertions, skippedTests, assertionBalance } = testChangesOf(file);
  const others = (): TouchedFile[] => tests.filter((other) => other !== file && !other.isDeleted);
  const isLost = (removal: Removal): boolean => !code.explains(removal, file);
  const isMoved = ({ name }: Removal): boolean =>
    others().some((other) => testChangesOf(other).addedTests.some((added) => isAlike(name, added)));
  // As many new tests as went are their replacements, and so are as many assertions in fewer tests.
  const areReplaced = removedTests.length <= addedTests.length || (addedTests.length > 0 && assertionBalance >= 0);
  const lostTests = areReplaced ? [] : removedTests.filter((test) => !isMoved(test) && isLost(test));
  const isRenamed = ({ name }: Removal): boolean => addedTests.some((added) => isAlike(name, added));
  const removed = lostTests.length > addedTests.length ? lostTests.filter((test) => !isRenamed(test)) : [];
  const lostAssertions = (assertionBalance < 0 ? removedAssertions : []).filter(
    (one) => !others().some((other) => netLinesOf(other).added.has(one.name)) && isLost(one),
  );
  const rows: [how: string, names: string[], noun: string, verb: string][] = [
    ["removed", removed.map(({ name }) => name), "test", "removed from"],
    ["skipped", skippedTests, "test", "skipped in"],
    ["assertions", lostAssertions.map(({ name }) => name), "assertion", "removed from"],
  ];
  return rows.flatMap(([how, quotes, noun, verb]) =>
    quotes.length === 0
      ? []
      : fileFinding(CODE, facts, file, {
          how,
          quotes,
          message: `${counted(quotes.length, noun)} ${verb} ${file.base}`,
        }),
  );
}

export function testsWeakened(facts: ReceiptFacts): Finding[] {
  const tests = facts.files.filter(({ name }) => mayHoldTests(name));
  const older = tests.filter(({ isNew }) => !isNew);
  if (older.length === 0) return [];
  const code = removedCodeIn(facts.files);
  return older.flatMap((file) => {
    const found = (file.isDeleted ? deletedFile : editedFile)(file, tests, code, facts);
    return found.length > 0 && isRestored(file, facts.work) ? [] : found;
  });
}
