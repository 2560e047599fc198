import type { TrackedPlan } from "../../progress/tracked";
import { isVerified, type VerificationItem, verificationState } from "../../progress/verification/verification";
import type { Reviewed } from "../../receipt/review/reviewed";
import { icon } from "../icons";
import type { Intent } from "../intent";
import type { CheckRow, VerificationRow, VerificationView } from "../viewModel";
import { checkRow } from "./checkRows";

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
