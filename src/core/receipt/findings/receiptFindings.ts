// The facts about a session's or a plan's work that a reviewer would want.

import { isTestFile } from "../../base/fileKinds";
import type { Finding } from "../../base/finding";
import type { SessionWork } from "../../session/work";
import { simpleCommandsIn } from "../../shell";
import { checksSilenced } from "./checksSilenced";
import { endedFailing } from "./endedFailing";
import { testsWeakened } from "./testsWeakened";
import { fileFinding, type ReceiptFacts, type TouchedFile, touchedFilesIn } from "./touchedFiles";

// Files of tests that were changed after the last run of any test.

const INTERPRETER = /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|php|bash|sh|bats)$/;

/** As in `python test_upload.py`, which no table of runners knows. */
const runsDirectly = (work: SessionWork, { base }: TouchedFile): boolean =>
  work.kind === "command" &&
  !work.neverRan &&
  work.text.includes(base) &&
  simpleCommandsIn(work.text, work.shell).some(({ words }) =>
    words.some((word, index) => word.endsWith(base) && (index === 0 || INTERPRETER.test(words[index - 1] ?? ""))),
  );

function testsNeverRun(facts: ReceiptFacts): Finding[] {
  const { work, files } = facts;
  const lastRun = (isCi: boolean): number =>
    work.findLastIndex(
      (one) =>
        one.kind === "command" &&
        !one.neverRan &&
        one.checks.some(({ kinds, source }) => kinds.includes("test") && (source === "ci") === isCi),
    );
  // CI runs what was pushed, however late its result is read.
  const seenInCi = lastRun(true);
  const pushed = work.findLastIndex(
    (one, index) => index <= seenInCi && one.kind === "command" && one.pushed.length > 0,
  );
  const tested = Math.max(lastRun(false), pushed);
  // A commit does not tell whether its files changed before or after a run.
  const isDated = (edit: SessionWork | undefined): boolean => edit?.kind !== "edit" || edit.by !== "commit";
  const untested = files
    .filter(({ lastEdit }) => tested === -1 || isDated(work[lastEdit]))
    .filter(({ name, lastEdit, isDeleted }) => lastEdit > tested && !isDeleted && isTestFile(name))
    .filter((file) => !work.slice(file.lastEdit).some((one) => runsDirectly(one, file)));
  const [first] = untested;
  if (first === undefined) return [];
  const changed = untested.length === 1 ? `${first.base} was` : `${untested.length} test files were`;
  const message = `${changed} changed, and no test ran afterwards`;
  const finding = fileFinding("tests-never-run", facts, first, {
    how: `${work[tested]?.at ?? 0}`,
    message,
    brief: "no test ran since",
    quotes: untested.map(({ name }) => name),
  });
  const edit = work[untested.reduce((earliest, { lastEdit }) => Math.min(earliest, lastEdit), first.lastEdit)];
  return [edit ? { ...finding, cause: { session: edit.session, at: edit.at } } : finding];
}

const RULES: ((facts: ReceiptFacts) => Finding[])[] = [endedFailing, testsWeakened, checksSilenced, testsNeverRun];

export function receiptFindings(given: Omit<ReceiptFacts, "files">): Finding[] {
  const facts = { ...given, files: touchedFilesIn(given.work, given.root, given.others) };
  return RULES.flatMap((rule) => rule(facts));
}
