import { readChecks } from "../checks/readChecks";
import { maskSecrets } from "../secrets";
import type { Result, Run } from "../session/events";
import type { Session } from "../session/session";
import { simpleCommandsIn, withoutInlineFiles } from "../shell";
import { onlyLooks } from "./commandKinds";
import { branchesPushedBy, commitsBy } from "./gitWork";
import type { Work } from "./work";

const COMMAND_LIMIT = 300;
/** A test runner sums up at the end of its output. */
const VERDICT_LENGTH = 1000;

/** What follows is the message, which may quote anything. */
const COMMIT_MESSAGE = /(?<=\bgit commit\b[^\n]{0,200}) -(?:[aqs]{0,3}m|-message)\b/;
const FAILURES = /\b[1-9]\d* (?:failed|failing|failures?)\b|^(?:--- )?FAIL(?:ED)?\b/m;

export function commandWork(
  call: string,
  run: Run,
  result: Result,
  { keepsSources }: Pick<Session, "keepsSources" | "shellCwd">,
  at: number,
): Work[] {
  if (result.kind === "rejected" || result.kind === "denied") return [];
  const { shell } = run;
  const script = maskSecrets(run.command);
  const text = withoutInlineFiles(script.slice(0, COMMIT_MESSAGE.exec(script)?.index), shell).slice(0, COMMAND_LIMIT);
  // After a pipe the exit code is the last program's, and `grep` fails when it finds nothing.
  const failed =
    (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(text)) ||
    (/[^|]\|[^|]/.test(text) && FAILURES.test(result.output.slice(-VERDICT_LENGTH)));
  const checks = readChecks({ ...run, command: script }, result);
  const source = keepsSources && { source: { script, output: result.output } };
  const pushed = branchesPushedBy(run, result);
  const commits = commitsBy(run, result, at);
  if (pushed.length === 0 && simpleCommandsIn(text, shell).every(onlyLooks)) return commits;
  return [{ kind: "command", at, call, shell, text, failed, checks, moves: [], pushed, ...source }, ...commits];
}
