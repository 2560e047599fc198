import { groupsOf } from "../base/groups";
import { type CheckKind, type Outcome, outcomeOf } from "../checks/check";
import { inOrder } from "../checks/checkCall";
import { type Receipt, type ReceiptFile, standingFindings } from "./receipt";
import { type Verdict, verdictOf } from "./verdict";

/** `waypoint receipt --json`. Fields may be added, and never removed or renamed. */
export interface ReceiptJson {
  version: 1;
  verdict: Verdict["name"] | null;
  files: {
    path: string;
    added: number;
    removed: number;
    step: number | null;
    status: string;
    source: ReceiptFile["source"];
    doubt: string | null;
  }[];
  checks: { call: string; command: string; kinds: CheckKind[]; outcome: Outcome; stale: boolean }[];
  commits: { sha: string | null; subject: string; pushed: boolean }[];
  findings: { code: string; message: string }[];
  unseen: string[];
}

export function receiptJson(receipt: Receipt, dismissed: readonly string[]): ReceiptJson {
  const { steps, checks, commits, unseen } = receipt;
  return {
    version: 1,
    verdict: verdictOf(receipt.verdictFacts, dismissed)?.name ?? null,
    files: steps.flatMap(({ line, files }) =>
      files.map(({ name, added, removed, status, source, doubt }) => ({
        path: name,
        added,
        removed,
        step: line,
        status,
        source,
        doubt,
      })),
    ),
    checks: groupsOf(checks, ({ call }) => call).flatMap((runs) =>
      runs.slice(0, 1).map(({ call, script, editsSince }) => ({
        call,
        command: script,
        kinds: inOrder(runs.flatMap(({ kinds }) => kinds)),
        outcome: outcomeOf(runs),
        stale: editsSince > 0,
      })),
    ),
    commits: commits.map(({ sha, subject, push }) => ({ sha, subject, pushed: push === "pushed" })),
    findings: standingFindings(receipt, dismissed).map(({ code, message }) => ({ code, message })),
    unseen,
  };
}
