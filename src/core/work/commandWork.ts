import { NOT_ENDED, readChecks } from "../checks/readChecks";
import { excerpt, maskSecrets } from "../secrets";
import type { Result, Run } from "../session/events";
import type { Session } from "../session/session";
import { simpleCommandsIn, withoutInlineFiles } from "../shell";
import { onlyLooks } from "./commandKinds";
import { branchesPushedBy, commitsBy } from "./gitWork";
import { movesBy } from "./moves";
import { hasFailedCheck, type Work } from "./work";

const COMMAND_LIMIT = 300;

/** What follows is the message, which may quote anything. */
const COMMIT_MESSAGE = /(?<=\bgit commit\b[^\n]{0,200}) -(?:[aqs]{0,3}m|-message)\b/;

export function commandWork(
  call: string,
  run: Run,
  result: Result,
  { keepsSources, shellCwd }: Pick<Session, "keepsSources" | "shellCwd">,
  at: number,
): Work[] {
  const { shell, command } = run;
  const script = withoutInlineFiles(command.slice(0, COMMIT_MESSAGE.exec(command)?.index), shell);
  if (result.kind === "rejected" || result.kind === "denied" || result.notes?.end === "cancelled") {
    const checks = readChecks(run, shellCwd, NOT_ENDED);
    if (checks.length === 0) return [];
    const text = excerpt(script, COMMAND_LIMIT);
    return [{ kind: "command", at, call, shell, text, failed: false, neverRan: true, checks, moves: [], pushed: [] }];
  }
  const { printed = result.output, isCut, end, background } = result.notes ?? {};
  const hasEnded = end === undefined && background === undefined;
  const succeeded = hasEnded ? result.kind === "done" : null;
  const checks = readChecks(run, shellCwd, { succeeded, output: printed, isWhole: hasEnded && !isCut });
  const start = script.slice(0, COMMAND_LIMIT);
  // `grep` fails when it finds nothing.
  const failed = hasFailedCheck(checks) || (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(start));
  const pushed = branchesPushedBy(run, result);
  const commits = commitsBy(run, result, at);
  const moves = movesBy(run, result, shellCwd);
  if (checks.length + pushed.length + moves.length === 0 && simpleCommandsIn(start, shell).every(onlyLooks))
    return commits;
  const text = excerpt(script, COMMAND_LIMIT);
  const source = keepsSources && { source: { script: maskSecrets(command), output: result.output } };
  const ending = { failed, ...(!hasEnded && { unfinished: true as const }) };
  return [{ kind: "command", at, call, shell, text, ...ending, checks, moves, pushed, ...source }, ...commits];
}
