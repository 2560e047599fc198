// The facts about a session's or a plan's work that a reviewer would want.
import type { Finding } from "../../base/finding";
import { checksSilenced } from "./checksSilenced";
import { endedFailing } from "./endedFailing";
import type { ReceiptFacts } from "./receiptFacts";
import { testsNeverRun } from "./testsNeverRun";
import { testsWeakened } from "./testsWeakened";
import { touchedFilesIn } from "./touchedFiles";

const RULES: ((facts: ReceiptFacts) => Finding[])[] = [endedFailing, testsWeakened, checksSilenced, testsNeverRun];

export function receiptFindings(given: Omit<ReceiptFacts, "files">): Finding[] {
  const facts = { ...given, files: touchedFilesIn(given.work, given.root, given.others) };
  return RULES.flatMap((rule) => rule(facts));
}
