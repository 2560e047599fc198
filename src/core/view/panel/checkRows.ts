import { clip, oneLine, plural } from "../../base/text";
import type { Outcome } from "../../checks/check";
import { type CheckRun, latestRuns } from "../../receipt/runs";
import { icon } from "../icons";
import type { CheckRow, Icon } from "../viewModel";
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
