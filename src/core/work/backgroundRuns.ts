// A check in the background is logged when it starts, and gets its outcome when its exit code or its output arrives.
import { readChecks } from "../checks/readChecks";
import type { Call, Result } from "../session/events";
import type { BackgroundRun, Session } from "../session/session";
import { hasFailedCheck, type WorkOf } from "./work";

const RUNS_KEPT = 16;
const SHOWS_END = /^(?:sleep \d+ ?(?:&&|;) )?(?:cat|tail) [^|]*$/;
/** As the tool that reads files numbers them. */
const LINE_NUMBER = /^ {0,8}\d+[→\t]/gm;

/** `output` is null when only the exit code has arrived. */
function settle(session: Session, run: BackgroundRun, output: string | null, isAllOfIt: boolean): void {
  const succeeded = run.exitCode === null ? null : run.exitCode === 0;
  const isWhole = succeeded !== null && isAllOfIt;
  const read = readChecks(run, run.cwd, { succeeded, output: output ?? "", isWhole });
  const index = session.work.findLastIndex((work) => work.kind === "command" && work.call === run.call);
  const work = session.work[index];
  if (work?.kind !== "command") return;
  const checks = read.map((check, at) => {
    const known = work.checks[at] ?? check;
    return check.outcome === "unknown" || (known.outcome === "failed" && check.failures === null) ? known : check;
  });
  const source = work.source && { source: { ...work.source, output: output ?? work.source.output } };
  const settled: WorkOf<"command"> = { ...work, checks, failed: hasFailedCheck(checks), ...source };
  session.work = session.work.with(index, settled);
}

export function noteBackgroundEnd(session: Session, task: string, exitCode: number): void {
  const run = session.backgroundRuns.find((one) => one.task === task);
  if (run === undefined) return;
  run.exitCode = exitCode;
  settle(session, run, null, false);
}

/** After the call's own work has been logged. */
export function noteBackgroundResult(session: Session, id: string, call: Call, result: Result): void {
  if (result.kind !== "done") return;
  const { background, exitCode, isCut, printed = result.output } = result.notes ?? {};
  if (background !== undefined && call.kind === "run") {
    const work = session.work.findLast((one) => one.kind === "command");
    if (work?.call !== id || work.checks.length === 0) return;
    const { shell, command } = call;
    const started = { task: background, call: id, shell, command, cwd: session.shellCwd };
    session.backgroundRuns = [...session.backgroundRuns.slice(1 - RUNS_KEPT), { ...started, exitCode: null }];
    return;
  }
  const run = session.backgroundRuns.find(({ task }) => "readsTask" in call && task === call.readsTask);
  if (run === undefined) return;
  run.exitCode = exitCode ?? run.exitCode;
  if (call.kind === "run") settle(session, run, printed, !isCut && SHOWS_END.test(call.command));
  else settle(session, run, printed.replace(LINE_NUMBER, ""), !isCut);
}
