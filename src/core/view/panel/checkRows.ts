import { baseName, isWithin, pathKey, relativeTo } from "../../base/paths";
import { clip, oneLine, plural } from "../../base/text";
import type { CheckKind, Outcome } from "../../checks/check";
import type { TrackedPlan } from "../../progress/tracked";
import { isVerified, type VerificationItem, verificationState } from "../../progress/verification/verification";
import type { Reviewed } from "../../receipt/review/reviewed";
import { failsNow, type JudgedRun, kindsText, NAMED_KINDS } from "../../receipt/verdict";
import { icon } from "../icons";
import type { Intent } from "../intent";
import type { CheckRow, Icon, PanelView, VerificationRow, VerificationView } from "../viewModel";
import type { PanelReceipts } from "./spans";

const LONGEST_COMMAND = 300;
const MOST_EARLIER_RUNS = 20;

const OUTCOME_ICONS: Record<Outcome, Icon> = {
  passed: icon("pass", "good", "passed"),
  failed: icon("error", "bad", "failed"),
  unknown: icon("question", "muted", "outcome unknown"),
};
const STALE_PASS = icon("history", "attention", "passed, but stale");
const STASHED_PASS = icon("history", "muted", "passed on stashed code");
const PAST_FAILURE = icon("error", "muted", "failed earlier");

const NOT_CHECKED: CheckRow = {
  icon: icon("circle-large-outline", "attention", "no test, lint, type or build command ran"),
  command: null,
  note: "not checked",
  at: null,
  open: null,
};

type RowRun = Omit<JudgedRun, "folder" | "kinds" | "source">;

function iconOf(run: RowRun): Icon {
  const { outcome, editsSince, isStashed } = run;
  if (outcome === "failed" && !failsNow(run)) return PAST_FAILURE;
  if (outcome === "passed" && isStashed) return STASHED_PASS;
  return outcome === "passed" && editsSince > 0 ? STALE_PASS : OUTCOME_ICONS[outcome];
}

function checkRow(run: RowRun, folder = ""): CheckRow {
  const { command, outcome, failures, editsSince, isStashed, failedBefore, session, call, at } = run;
  const notes = [
    folder && `in ${oneLine(folder)}`,
    outcome === "failed" && (failures ? `${failures} failed` : "failed"),
    outcome === "unknown" && "unknown",
    isStashed && "on stashed code",
    failedBefore && "also before the work",
    editsSince > 0 && !isStashed && `${outcome === "failed" ? "" : "stale: "}${plural(editsSince, "edit")} since`,
  ];
  return {
    icon: iconOf(run),
    command: clip(oneLine(command), LONGEST_COMMAND),
    note: notes.filter(Boolean).join(" · "),
    at,
    open: { kind: "openOutput", session, call },
  };
}

/** The first of these that any run of a kind meets picks its row, so that a narrow pass hides no failure. */
const SPEAKS_FOR_KIND: ((run: JudgedRun) => boolean | undefined)[] = [
  failsNow,
  ({ isUnresolved }) => isUnresolved,
  ({ outcome, editsSince, isStashed }) => outcome === "passed" && editsSince === 0 && !isStashed,
  ({ isStashed }) => !isStashed,
  () => true,
];

function folderOf({ folder }: JudgedRun, root: string): string {
  if (folder === null || pathKey(folder) === pathKey(root)) return "";
  return isWithin(folder, root) ? relativeTo(root, folder) : baseName(folder);
}

/** One row for each kind. What fails now comes first, since a short panel shows only the first rows. */
export function checkRows(receipts: PanelReceipts | null): Pick<PanelView, "checks" | "earlierRuns"> {
  const { whole, inSpan } = receipts ?? {};
  const none = { checks: [], earlierRuns: { count: 0, rows: [] } };
  if (!whole) return none;
  // A session may have run checks before it joined the plan. Of a run in both, the plan knows more later edits.
  const calls = new Set(whole.checks.map(({ call }) => call));
  const before = inSpan?.checks.filter(({ call }) => !calls.has(call)) ?? [];
  const runs = [...before, ...whole.checks].sort((a, b) => a.at - b.at).reverse();
  if (runs.length === 0)
    return whole.files.length > 0 || inSpan?.files.length ? { ...none, checks: [NOT_CHECKED] } : none;
  const kindsOf = new Map<JudgedRun, CheckKind[]>();
  for (const kind of NAMED_KINDS) {
    const own = runs.filter(({ kinds }) => kinds.includes(kind));
    const run = SPEAKS_FOR_KIND.map((speaks) => own.find(speaks)).find(Boolean);
    if (run) kindsOf.set(run, [...(kindsOf.get(run) ?? []), kind]);
  }
  const rowOfRun = (run: JudgedRun): CheckRow => checkRow(run, folderOf(run, whole.root));
  const earlier = runs.filter((run) => !kindsOf.has(run));
  return {
    checks: [...kindsOf]
      .sort(([a], [b]) => Number(failsNow(b)) - Number(failsNow(a)))
      .map(([run, kinds]) => ({ ...rowOfRun(run), kinds: kindsText(kinds) })),
    earlierRuns: { count: earlier.length, rows: earlier.slice(0, MOST_EARLIER_RUNS).map(rowOfRun) },
  };
}

const NEVER_RUN = icon("circle-large-outline", "attention", "never run");
const FOR_YOU = icon("person", "muted", "for you to check");
const TICKED = icon("pass", "good", "checked");

function rowOf(
  item: VerificationItem,
  plan: TrackedPlan,
  reviewed: Reviewed,
  runs: readonly JudgedRun[],
): VerificationRow {
  const state = verificationState(item, reviewed);
  const open: Intent = { kind: "openPlanFile", plan: plan.id, line: item.line };
  const row = { text: item.text, isCommand: item.kind === "command", done: isVerified(state), at: null, open };
  if (item.kind === "command") {
    if (item.run === null) return { ...row, icon: NEVER_RUN, note: state, tick: null };
    const { call, outcome } = item.run;
    const judged = runs.find((run) => run.call === call && run.outcome === outcome);
    const { command, ...check } = checkRow({
      isUnresolved: true,
      ...(judged?.failedBefore && { failedBefore: true }),
      ...item.run,
      command: item.text,
    });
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
export function verificationView(
  plan: TrackedPlan | null,
  reviewed: Reviewed,
  runs: readonly JudgedRun[],
): VerificationView | null {
  if (plan === null || plan.stage === "draft" || plan.verification.length === 0) return null;
  const rows = plan.verification.map((item) => rowOf(item, plan, reviewed, runs));
  return { progress: `${rows.filter(({ done }) => done).length} of ${rows.length}`, rows };
}

/** Whether the list has a check's pass already. Any other outcome stays a check too, which folds later. */
export const repeats = ({ command, icon, at }: CheckRow, verification: VerificationView | null): boolean =>
  icon.tone === "good" && (verification?.rows.some((row) => row.text === command && row.at === at) ?? false);
