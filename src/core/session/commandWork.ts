import { excerpt } from "../base/secrets";
import { NOT_ENDED, readChecks } from "../checks/readChecks";
import type { Result, Run } from "../session/events";
import { simpleCommandsIn, withoutInlineFiles } from "../shell";
import { onlyLooks } from "../shell/commandKinds";
import { branchesPushedBy, commitsBy } from "./gitWork";
import { movesBy } from "./moves";
import type { Origin } from "./work";
import { hasFailedCheck, type Work } from "./work";

const COMMAND_LIMIT = 300;

/** What follows is the message, which may quote anything. */
const COMMIT_MESSAGE = /(\bgit commit\b[^\n]{0,200}?) -(?:[aqs]{0,3}m|-message)\b.*/s;

export function commandWork(
  run: Run,
  result: Result,
  { origin, cwd, at }: { origin: Origin & { call: string }; cwd: string | null; at: number },
): Work[] {
  const { call } = origin;
  const { shell, command } = run;
  const script = withoutInlineFiles(command.replace(COMMIT_MESSAGE, "$1"), shell);
  if (result.kind === "rejected" || result.kind === "denied" || result.notes?.end === "cancelled") {
    const checks = readChecks(run, cwd, NOT_ENDED);
    if (checks.length === 0) return [];
    const text = excerpt(script, COMMAND_LIMIT);
    return [{ kind: "command", at, call, shell, text, failed: false, neverRan: true, checks, moves: [], pushed: [] }];
  }
  const { printed = result.output, isCut, end, background } = result.notes ?? {};
  const hasEnded = end === undefined && background === undefined;
  const succeeded = hasEnded ? result.kind === "done" : null;
  const checks = readChecks(run, cwd, { succeeded, output: printed, isWhole: hasEnded && !isCut });
  const start = script.slice(0, COMMAND_LIMIT);
  // `grep` fails when it finds nothing.
  const failed = hasFailedCheck(checks) || (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(start));
  const pushed = branchesPushedBy(run, result);
  const commits = commitsBy(run, result, at);
  const moves = movesBy(run, result, cwd);
  if (checks.length + pushed.length + moves.length === 0 && simpleCommandsIn(start, shell).every(onlyLooks))
    return commits;
  const text = excerpt(script, COMMAND_LIMIT);
  const ending = { failed, ...(!hasEnded && { unfinished: true as const }) };
  return [{ kind: "command", at, call, shell, text, ...ending, checks, moves, pushed, origin }, ...commits];
}
