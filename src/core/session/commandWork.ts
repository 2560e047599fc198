// Turns a command and its result into work: its checks, moves, commits and recorded edits.

import { excerpt } from "../base/secrets";
import type { Check } from "../checks/check";
import { NOT_ENDED, readChecks } from "../checks/readChecks";
import { withoutInlineFiles } from "../shell";
import { sizeOf } from "./edit";
import type { Ended, Result, Run } from "./events";
import { branchesPushedBy, commitsBy } from "./gitWork";
import { movesBy } from "./moves";
import { type Effects, effectsOf } from "./toolRuns";
import { hasFailedCheck, justBefore, type Origin, type Work } from "./work";
import type { WorkLog } from "./workLog";

const COMMAND_LIMIT = 300;
const ANY_EFFECT: Effects = { writes: "files", brings: null, checksBeforeWrite: 0 };

/** A commit's message may quote anything, so a command's text is cut where the message starts. */
const COMMIT_MESSAGE = /(\bgit commit\b[^\n]{0,200}?) -(?:[aqs]{0,3}m|-message)\b.*/s;

const textOf = ({ command, shell }: Run): string =>
  excerpt(withoutInlineFiles(command.replace(COMMIT_MESSAGE, "$1"), shell), COMMAND_LIMIT);

/** Where and when a command ran. */
interface Call {
  origin: Origin & { call: string };
  cwd: string | null;
  startedAt: number;
  at: number;
}

/** The files that Claude Code saw a command change, without those that git itself brought in. */
function recordedEdits(result: Ended, { writes, brings }: Effects, { origin, startedAt, at }: Call): Work[] {
  if (result.kind !== "done" || (brings !== null && writes !== "files")) return [];
  return (result.changes ?? []).map(({ path, isDeleted, text }) => ({
    kind: "edit",
    at: justBefore(at),
    startedAt,
    path,
    lead: "",
    marks: false,
    ...sizeOf(text),
    by: "command",
    call: origin.call,
    origin: { ...origin },
    ...(isDeleted && { deleted: true }),
    ...(brings === "commits" && {
      doubt: "The command also had git change the checkout, which may have brought this in.",
    }),
  }));
}

/** Gives a command's work, and notes its run. */
export function commandWork(
  log: Pick<WorkLog, "runs">,
  run: Run,
  result: Result,
  { origin, cwd, startedAt, at }: Call,
): Work[] {
  const { call } = origin;
  const { shell, command } = run;
  if (result.kind === "rejected" || result.kind === "denied" || result.notes?.end === "cancelled") {
    const checks = readChecks(run, cwd, NOT_ENDED);
    if (checks.length === 0) return [];
    const text = textOf(run);
    return [{ kind: "command", at, call, shell, text, failed: false, neverRan: true, checks, moves: [], pushed: [] }];
  }

  const {
    printed = result.output,
    isCut,
    end,
    background,
    hasNoStatus,
    hiddenFailure,
    failedWith,
  } = result.notes ?? {};
  const hasEnded = end === undefined && background === undefined;
  const succeeded = hasEnded && !hasNoStatus ? result.kind === "done" : null;
  const isRecorded = result.kind === "done" && result.changes !== undefined;
  const effects = effectsOf(command, shell) ?? (isRecorded ? ANY_EFFECT : null);
  const checks = readChecks(run, cwd, { succeeded, output: printed, isWhole: hasEnded && !isCut, hiddenFailure }).map(
    (check, index): Check => (index < (effects?.checksBeforeWrite ?? 0) ? { ...check, precedesWrite: true } : check),
  );
  const [pushed, commits] = [branchesPushedBy(run, result), commitsBy(run, result, at)];
  if (effects === null && checks.length + pushed.length === 0) return commits;

  if (effects)
    log.runs.push({
      call,
      startedAt,
      at,
      origin,
      writes: effects.writes,
      brings: effects.brings,
      runsOn: background !== undefined,
    });
  const text = textOf(run);
  // `grep` fails when it finds nothing.
  const failed = hasFailedCheck(checks) || (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(text));
  const edits = effects ? recordedEdits(result, effects, { origin, cwd, startedAt, at }) : [];
  const moves = isRecorded ? [] : movesBy(run, result, cwd);
  const flags = {
    ...(!hasEnded && { unfinished: true as const }),
    ...(isRecorded && { isSeen: true as const }),
    ...(failedWith && { exitCode: failedWith }),
  };
  return [
    ...edits,
    { kind: "command", at, call, shell, text, failed, ...flags, checks, moves, pushed, origin },
    ...commits,
  ];
}
