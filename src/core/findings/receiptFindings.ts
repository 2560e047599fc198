// The facts about a session's or a plan's work that a reviewer would want.
import type { OtherTexts } from "../changes/changedFiles";
import type { PlanWork } from "../progress/record";
import type { Finding } from "../progress/tracked";
import type { Subject } from "../subject";

export interface ReceiptFacts {
  subject: Subject;
  root: string;
  work: readonly PlanWork[];
  others: OtherTexts;
}

const RULES: ((facts: ReceiptFacts) => Finding[])[] = [];

export const receiptFindings = (facts: ReceiptFacts): Finding[] => RULES.flatMap((rule) => rule(facts));
