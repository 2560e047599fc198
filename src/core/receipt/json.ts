import { groupsOf } from "../base/groups";
import { type CheckKind, type Outcome, outcomeOf } from "../checks/check";
import { inOrder } from "../checks/checkCall";
import type { Receipt, ReceiptFile } from "./receipt";

/** `waypoint receipt --json`. Fields may be added, and never removed or renamed. */
export interface ReceiptJson {
  version: 1;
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

export function receiptJson({ steps, checks, commits, findings, unseen }: Receipt): ReceiptJson {
  return {
    version: 1,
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
    commits: commits.map(({ sha, subject, pushed }) => ({ sha, subject, pushed })),
    findings: findings.map(({ code, message }) => ({ code, message })),
    unseen,
  };
}
