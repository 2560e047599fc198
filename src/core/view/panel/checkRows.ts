import { baseName, isSamePath, isWithin, relativeTo } from "../../base/paths";
import { clip, oneLine, plural } from "../../base/text";
import type { CheckKind, Outcome } from "../../checks/check";
import type { TrackedPlan } from "../../progress/tracked";
import {
  isVerified,
  tickKeyOf,
  type VerificationItem,
  verificationState,
} from "../../progress/verification/verification";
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

type CommandItem = Extract<VerificationItem, { kind: "command" }>;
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
    outcome === "unknown" && (run.ranNoTest ? "no test ran" : "unknown"),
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
  if (folder === null || isSamePath(folder, root)) return "";
  return isWithin(folder, root) ? relativeTo(root, folder) : baseName(folder);
}

/** The latest first. */
function runsOf(receipts: PanelReceipts | null): JudgedRun[] {
  const { whole, inSpan } = receipts ?? {};
  if (!whole) return [];
  // A session may have run checks before it joined the plan. Of a run in both, the plan knows more later edits.
  const calls = new Set(whole.checks.map(({ call }) => call));
  const before = inSpan?.checks.filter(({ call }) => !calls.has(call)) ?? [];
  return [...before, ...whole.checks].sort((a, b) => a.at - b.at).reverse();
}

/** The runs that speak for a kind. What fails now comes first, since a short panel shows only the first rows. */
function leadingRuns(runs: readonly JudgedRun[]): Map<JudgedRun, CheckKind[]> {
  const kindsOf = new Map<JudgedRun, CheckKind[]>();
  for (const kind of NAMED_KINDS) {
    const own = runs.filter(({ kinds }) => kinds.includes(kind));
    const run = SPEAKS_FOR_KIND.map((speaks) => own.find(speaks)).find(Boolean);
    if (run) kindsOf.set(run, [...(kindsOf.get(run) ?? []), kind]);
  }
  return new Map([...kindsOf].sort(([a], [b]) => Number(failsNow(b)) - Number(failsNow(a))));
}

const NEVER_RUN = icon("circle-large-outline", "attention", "the plan asks for it, and it has not run");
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
  if (state === "never run") return { ...row, icon: NEVER_RUN, note: "not run yet", tick: null };
  if (item.kind === "command" && item.run !== null) {
    const { call, outcome } = item.run;
    const judged = runs.find((run) => run.call === call && run.outcome === outcome);
    const { command, ...check } = checkRow({
      isUnresolved: true,
      ...(judged?.failedBefore && { failedBefore: true }),
      ...item.run,
      command: item.text,
    });
    const isPart = outcome === "unknown" && !item.text.endsWith(item.run.command);
    const notes = [
      item.exitCode !== 0 && `expects exit code ${item.exitCode}`,
      isPart && `as part of ${clip(oneLine(item.run.command), LONGEST_COMMAND)}`,
      check.note,
    ];
    const note = notes.filter(Boolean).join(" · ");
    return { ...row, ...check, note, tick: null };
  }
  if (item.kind === "manual" && item.checked) return { ...row, icon: TICKED, note: "ticked in the plan", tick: null };
  const ticked = { key: tickKeyOf(item, reviewed), owner: plan.id, changedAt: plan.activeAt };
  return {
    ...row,
    icon: row.done ? TICKED : FOR_YOU,
    note: "",
    tick: { checked: row.done, toggle: { kind: "setReviewed", item: ticked, isReviewed: !row.done } },
  };
}

/** One row for each kind of check, and one for each item of the plan's verification that is not among those. */
export function checkRows(
  receipts: PanelReceipts | null,
  plan: TrackedPlan | null,
  reviewed: Reviewed,
): Pick<PanelView, "checks" | "earlierRuns" | "verification"> {
  const root = receipts?.whole?.root ?? "";
  const runs = runsOf(receipts);
  // A draft has nothing to verify yet.
  const items = plan === null || plan.stage === "draft" ? [] : plan.verification;
  const commands = items.filter((item) => item.kind === "command");
  const isRunOf = ({ run: own }: CommandItem, run: JudgedRun): boolean =>
    own?.call === run.call && own.command === run.command;
  const isSameCommand = (item: CommandItem, run: JudgedRun): boolean => {
    const folder = folderOf(run, root);
    if (item.text === `${folder && `cd ${folder} && `}${run.command}`) return true;
    return isRunOf(item, run) && (run.command.startsWith(item.text) || item.text.endsWith(run.command));
  };
  // The plan's row stays where it knows more: the exit code to expect, a later run, or later edits.
  const outranks = (item: CommandItem, run: JudgedRun): boolean =>
    item.exitCode !== 0 || (item.run !== null && (item.run.at > run.at || item.run.editsSince > run.editsSince));
  const leading = [...leadingRuns(runs)].filter(
    ([run]) => !commands.some((item) => isSameCommand(item, run) && outranks(item, run)),
  );
  const merged = new Set<VerificationItem>(
    commands.filter((item) => leading.some(([run]) => isSameCommand(item, run))),
  );
  const earlier = runs.filter(
    (run) => !leading.some(([one]) => one === run) && !commands.some((item) => !merged.has(item) && isRunOf(item, run)),
  );
  const rowOfRun = (run: JudgedRun): CheckRow => checkRow(run, folderOf(run, root));
  const hasChanges = Boolean(receipts?.whole && (receipts.whole.files.length || receipts.inSpan?.files.length));
  const states = items.map((item) => verificationState(item, reviewed));
  const verification: VerificationView | null = plan && {
    progress: `${states.filter(isVerified).length} of ${items.length}`,
    forYou: states.filter((state) => state === "for you").length,
    rows: items.filter((item) => !merged.has(item)).map((item) => rowOf(item, plan, reviewed, runs)),
  };
  return {
    checks:
      runs.length === 0 && hasChanges
        ? [NOT_CHECKED]
        : leading.map(([run, kinds]) => ({ ...rowOfRun(run), kinds: kindsText(kinds) })),
    earlierRuns: { count: earlier.length, rows: earlier.slice(0, MOST_EARLIER_RUNS).map(rowOfRun) },
    verification: items.length > 0 ? verification : null,
  };
}
