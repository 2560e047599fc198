// A check in the background is logged when it starts, and gets its outcome when its exit code or its output arrives.

import { readChecks } from "../checks/readChecks";
import type { Call, Ended } from "./events";
import { hasFailedCheck, type Origin } from "./work";
import type { BackgroundRun, WorkLog } from "./workLog";

const RUNS_KEPT = 16;
const SHOWS_END = /^(?:sleep \d+ ?(?:&&|;) )?(?:cat|tail) [^|]*$/;
/** The tool that reads files puts a number before each line. */
const LINE_NUMBER = /^ {0,8}\d+[→\t]/gm;

/** What a later call or a notification showed of a command's output. */
interface Shown {
  output: string;
  isAllOfIt: boolean;
  origin?: Origin;
}

/** With nothing `shown`, only the exit code has arrived. */
function settle({ work: all }: WorkLog, run: BackgroundRun, shown?: Shown): void {
  const succeeded = run.exitCode === null ? null : run.exitCode === 0;
  const isWhole = succeeded !== null && shown?.isAllOfIt === true;
  const read = readChecks(run, run.cwd, { succeeded, output: shown?.output ?? "", isWhole });
  const index = all.findLastIndex((work) => work.kind === "command" && work.call === run.call);
  const work = all[index];
  if (work?.kind !== "command") return;
  const checks = read.map((check, at) => {
    const known = work.checks[at] ?? check;
    if (check.ranNoTest && known.outcome !== "failed") return check;
    if (known.ranNoTest && check.outcome === "passed" && !shown) return known;
    return check.outcome === "unknown" || (known.outcome === "failed" && check.failures === null) ? known : check;
  });
  all[index] = {
    ...work,
    checks,
    failed: hasFailedCheck(checks),
    ...(shown?.origin && { outputOrigin: shown.origin }),
  };
}

export function logBackgroundEnd(log: WorkLog, task: string, exitCode: number): void {
  const run = log.pending.backgroundRuns.find((one) => one.task === task);
  if (run === undefined) return;
  run.exitCode = exitCode;
  settle(log, run);
}

export function logBackgroundOutput(log: WorkLog, task: string, output: string): void {
  const run = log.pending.backgroundRuns.find((one) => one.task === task);
  if (run) settle(log, run, { output, isAllOfIt: false });
}

/** What a call that looked at a background task shows of that task's output. */
export function taskOutputOf(call: Call, { notes, output }: Ended): string {
  const printed = notes?.printed ?? output;
  return call.kind === "run" ? printed : printed.replace(LINE_NUMBER, "");
}

/** The call's own work must have been logged already. */
export function logBackgroundResult(log: WorkLog, call: Call, result: Ended, origin: Origin, cwd: string | null): void {
  const { pending } = log;
  const { background, exitCode, isCut } = result.notes ?? {};
  if (background !== undefined && call.kind === "run") {
    const work = log.work.findLast((one) => one.kind === "command");
    if (work?.call !== origin.call || work.checks.length === 0) return;
    const started = {
      task: background,
      call: work.call,
      shell: call.shell,
      command: call.command,
      cwd,
      exitCode: null,
    };
    pending.backgroundRuns = [...pending.backgroundRuns.slice(1 - RUNS_KEPT), started];
    return;
  }
  const run = pending.backgroundRuns.find(({ task }) => "readsTask" in call && task === call.readsTask);
  if (run === undefined) return;
  run.exitCode = exitCode ?? run.exitCode;
  const isAllOfIt = !isCut && (call.kind !== "run" || SHOWS_END.test(call.command));
  settle(log, run, { output: taskOutputOf(call, result), isAllOfIt, origin });
}
