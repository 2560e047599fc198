import { readChecks } from "../checks/readChecks";
import { maskSecrets } from "../secrets";
import type { Result, Run } from "../session/events";
import type { Session } from "../session/session";
import { simpleCommandsIn, withoutInlineFiles } from "../shell";
import { clip, oneLine } from "../text";
import { onlyLooks } from "./commandKinds";
import { SUBJECT_LIMIT, type Work } from "./work";

const COMMAND_LIMIT = 300;
/** A test runner sums up at the end of its output. */
const VERDICT_LENGTH = 1000;

const COMMIT =
  /\bgit (?:-[Cc] \S+ ){0,8}commit\b[^\n]{0,500}?-(?:a?m|-message=?) ?(?:"\$\(cat <<-?'?\w+'?\s+([^\n]+)|@["']\s+([^\n]+)|"([^"\n]+)|'([^'\n]+))/;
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
  const commit = COMMIT.exec(script);
  // When a line with a commit fails, there is no telling which part did.
  if (commit && result.kind === "failed") return [];
  const text = withoutInlineFiles(script.slice(0, commit?.index), shell).slice(0, COMMAND_LIMIT);
  // After a pipe the exit code is the last program's, and `grep` fails when it finds nothing.
  const failed =
    (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(text)) ||
    (/[^|]\|[^|]/.test(text) && FAILURES.test(result.output.slice(-VERDICT_LENGTH)));
  const checks = readChecks({ ...run, command: script }, result);
  const source = keepsSources && { source: { script, output: result.output } };
  const work: Work[] = [];
  if (!simpleCommandsIn(text, shell).every(onlyLooks))
    work.push({ kind: "command", at, call, shell, text, failed, checks, moves: [], pushed: false, ...source });
  const subject = commit?.slice(1).find(Boolean);
  if (subject) work.push({ kind: "commit", at, text: clip(oneLine(subject), SUBJECT_LIMIT), sha: null });
  return work;
}
