import { clip, oneLine, plural } from "../../base/text";
import type { Outcome } from "../../checks/check";
import type { TrackedPlan } from "../../progress/tracked";
import { isVerified, type VerificationItem, verificationState } from "../../progress/verification/verification";
import type { Reviewed } from "../../receipt/review/reviewed";
import { type CheckRun, latestRuns } from "../../receipt/runs";
import { icon } from "../icons";
import type { Intent } from "../intent";
import type { CheckRow, Icon, VerificationRow, VerificationView } from "../viewModel";
import type { PanelReceipts } from "./spans";

const LONGEST_COMMAND = 300;

const OUTCOME_ICONS: Record<Outcome, Icon> = {
  passed: icon("pass", "good", "passed"),
  failed: icon("error", "bad", "failed"),
  unknown: icon("question", "muted", "outcome unknown"),
};
const STALE_PASS = icon("history", "attention", "passed, but stale");

const NOT_CHECKED: CheckRow = {
  icon: icon("circle-large-outline", "attention", "no test, lint, type or build command ran"),
  command: null,
  note: "not checked",
  at: null,
  open: null,
};

export function checkRow(run: Omit<CheckRun, "folder" | "kinds" | "source">): CheckRow {
  const { command, outcome, failures, editsSince, session, call, at } = run;
  const notes = [
    outcome === "failed" && (failures ? `${failures} failed` : "failed"),
    outcome === "unknown" && "unknown",
    editsSince > 0 && `stale: ${plural(editsSince, "edit")} since`,
  ];
  return {
    icon: outcome === "passed" && editsSince > 0 ? STALE_PASS : OUTCOME_ICONS[outcome],
    command: clip(oneLine(command), LONGEST_COMMAND),
    note: notes.filter(Boolean).join(" · "),
    at,
    open: { kind: "openOutput", session, call },
  };
}

/** Failures come first, since a short panel shows only the first rows. Then the latest do. */
export function checkRows({ whole, inSpan }: PanelReceipts): CheckRow[] {
  if (whole === null) return [];
  // A session may have run checks before it joined the plan. Of a run in both, the plan knows more later edits.
  const runs = [...(inSpan?.checks ?? []), ...whole.checks].sort((a, b) => a.at - b.at);
  if (runs.length === 0) return whole.files.length > 0 || inSpan?.files.length ? [NOT_CHECKED] : [];
  const hasFailed = ({ outcome }: CheckRun): number => Number(outcome === "failed");
  return latestRuns(runs)
    .sort((a, b) => hasFailed(b) - hasFailed(a) || b.at - a.at)
    .map(checkRow);
}

const NEVER_RUN = icon("circle-large-outline", "attention", "never run");
const FOR_YOU = icon("person", "muted", "for you to check");
const TICKED = icon("pass", "good", "checked");

function rowOf(item: VerificationItem, plan: TrackedPlan, reviewed: Reviewed): VerificationRow {
  const state = verificationState(item, reviewed);
  const open: Intent = { kind: "openPlanFile", plan: plan.id, line: item.line };
  const row = { text: item.text, isCommand: item.kind === "command", done: isVerified(state), at: null, open };
  if (item.kind === "command") {
    if (item.run === null) return { ...row, icon: NEVER_RUN, note: state, tick: null };
    const { command, ...check } = checkRow({ ...item.run, command: item.text });
    return { ...row, ...check, tick: null };
  }
  if (item.checked) return { ...row, icon: TICKED, note: "ticked in the plan", tick: null };
  const ticked = { key: item.key, owner: plan.id, changedAt: plan.activeAt };
  return {
    ...row,
    icon: row.done ? TICKED : FOR_YOU,
    note: row.done ? "" : state,
    tick: { checked: row.done, toggle: { kind: "setReviewed", item: ticked, isReviewed: !row.done } },
  };
}

/** A draft has nothing to verify yet. */
export function verificationView(plan: TrackedPlan | null, reviewed: Reviewed): VerificationView | null {
  if (plan === null || plan.stage === "draft" || plan.verification.length === 0) return null;
  const rows = plan.verification.map((item) => rowOf(item, plan, reviewed));
  return { progress: `${rows.filter(({ done }) => done).length} of ${rows.length}`, rows };
}

/** Whether the list has a check's pass already. Any other outcome stays a check too, which folds later. */
export const repeats = ({ command, icon, at }: CheckRow, verification: VerificationView | null): boolean =>
  icon.tone === "good" && (verification?.rows.some((row) => row.text === command && row.at === at) ?? false);
