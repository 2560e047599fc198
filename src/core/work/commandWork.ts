import { NOT_ENDED, readChecks } from "../checks/readChecks";
import { maskSecrets } from "../secrets";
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
  const { shell } = run;
  const script = maskSecrets(run.command);
  const text = withoutInlineFiles(script.slice(0, COMMIT_MESSAGE.exec(script)?.index), shell).slice(0, COMMAND_LIMIT);
  if (result.kind === "rejected" || result.kind === "denied" || result.notes?.end === "cancelled") {
    const checks = readChecks(run, shellCwd, NOT_ENDED);
    if (checks.length === 0) return [];
    return [{ kind: "command", at, call, shell, text, failed: false, neverRan: true, checks, moves: [], pushed: [] }];
  }
  const { printed = result.output, isCut, end, background } = result.notes ?? {};
  const hasEnded = end === undefined && background === undefined;
  const succeeded = hasEnded ? result.kind === "done" : null;
  const checks = readChecks(run, shellCwd, { succeeded, output: printed, isWhole: hasEnded && !isCut });
  // `grep` fails when it finds nothing.
  const failed = hasFailedCheck(checks) || (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(text));
  const source = keepsSources && { source: { script, output: result.output } };
  const pushed = branchesPushedBy(run, result);
  const commits = commitsBy(run, result, at);
  const moves = movesBy({ ...run, command: script }, result, shellCwd);
  if (checks.length + pushed.length + moves.length === 0 && simpleCommandsIn(text, shell).every(onlyLooks))
    return commits;
  const ending = { failed, ...(!hasEnded && { unfinished: true as const }) };
  return [{ kind: "command", at, call, shell, text, ...ending, checks, moves, pushed, ...source }, ...commits];
}
