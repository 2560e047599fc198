// The commits and pushes of a command. A pipe or a later command may hide git's exit status, and then the output must
// show that git succeeded.

import { lineExcerpt } from "../base/secrets";
import { hidesOutput, lineLimitOf, type Pipeline, pipelinesIn } from "../checks/pipelines";
import type { Ended, Run } from "../session/events";
import type { Invocation } from "../shell";
import { SUBJECT_LIMIT, type WorkOf } from "./work";

const MAY_COMMIT = /\s(?:commit|cherry-pick|revert)\b/;
const MAKES_COMMIT = new Set(["commit", "cherry-pick", "revert"]);
const MESSAGE =
  /\bgit (?:-[Cc] \S+ ){0,8}commit\b[^\n]{0,500}? -(?:[aqs]{0,3}m|-message=?) ?(?:"\$\(cat <<-? ?['"]?\w+['"]?\s+([^\n]+)|@["']\s+([^\n]+)|"([^"\n]+)|'([^'\n]+)|([\w.:-]+))/;
const COMMITTED = /^\[(detached HEAD|[^\s\]]{1,250}) (?:\(root-commit\) )?([0-9a-f]{7,64})\] (.*)$/gm;
const NOT_COMMITTED =
  /nothing (?:added )?to commit|no changes added to commit|^(?:fatal|error): |\bhook\b.{0,40}\b(?:failed|exited)|script failed/im;
/** What `tail` leaves of a commit's report. `--stat` prints the same. */
const COMMIT_SUMMARY = /^ ?(?:\d+ files? changed|(?:create|delete) mode \d{6} |rename .+ \(\d+%\)$)/m;
const LOGGED = /^[0-9a-f]{7,64} (?:\(HEAD[^)\n]*\) )?(.+)/gm;
/** Not `main -> origin/main`, which is a fetch. */
const PUSHED = /^ ?[ +*]? ?(?:[0-9a-f]{7,64}\.{2,3}[0-9a-f]{7,64}|\[new branch\]) +(\S+) -> (?![^\s/]+\/\1(?:\s|$))/gm;
/** What a push that went through says beside its branches. */
const PUSH_SUMMARY =
  /^(?:Everything up-to-date|[Bb]ranch \S+ set up to track|remote: +(?:Create a pull request|http\S+\/(?:pull|pull-requests|merge_requests)\/))/m;
/** With each line that a failed push may end on. */
const NOT_PUSHED = /\[(?:remote )?rejected\]|^(?:fatal|error): |^hint: .*(?:push|pull)|^and the repository exists/m;
const QUIET = /^(?:--quiet|-[afsu]{0,3}q[afmsu]{0,4})$/;
const PUSHES_NO_COMMIT = /^(?:--dry-run|-n|--delete|-d|--tags)$/;

/** Git's own verb, and what follows it. */
export function gitArguments({ program, args }: Invocation): string[] {
  const words = args.map(({ text }) => text);
  const verb = words.findIndex((word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(words[index - 1] ?? ""));
  return program === "git" && verb !== -1 ? words.slice(verb) : [];
}

export function isPush(invocation: Invocation): boolean {
  const [verb, ...rest] = gitArguments(invocation);
  return verb === "push" && !rest.some((word) => PUSHES_NO_COMMIT.test(word));
}

function isCommit(invocation: Invocation): boolean {
  const [verb = "", ...rest] = gitArguments(invocation);
  return MAKES_COMMIT.has(verb) && !rest.includes("--dry-run");
}

interface GitCall {
  words: string[];
  /** The script's exit status is git's own, and says so. */
  succeeded: boolean;
  /** Git ran with `-q`, so it says nothing unless it fails, and the end of what it says is in the output. */
  ranQuietly: boolean;
}

function gitCallsIn(
  { command, shell }: Run,
  { kind, notes }: Ended,
  isWanted: (git: Invocation) => boolean,
): GitCall[] {
  const pipelines = pipelinesIn(command, shell, null);
  const hasEnded = notes?.end === undefined && notes?.background === undefined;
  const endsChain = ({ followedBy }: Pipeline, index: number): boolean =>
    followedBy !== "&&" && (followedBy !== ";" || index < pipelines.length - 1);
  // Exit status 0 speaks only for the script's last chain of `&&`.
  const lastChain = kind === "done" ? pipelines.findLastIndex(endsChain) + 1 : pipelines.length;
  return pipelines.flatMap((pipeline, index) => {
    if (!isWanted(pipeline.first)) return [];
    const words = gitArguments(pipeline.first);
    const joinedBy = pipelines[index - 1]?.followedBy;
    const ran = hasEnded && joinedBy !== "||" && (joinedBy !== "&&" || index >= lastChain);
    const showsEnd = !hidesOutput(pipeline) && lineLimitOf(pipeline) === Infinity;
    return {
      words,
      succeeded: ran && index >= lastChain && pipeline.keepsStatus,
      ranQuietly: ran && showsEnd && words.some((word) => QUIET.test(word)),
    };
  });
}

const printedBy = ({ notes, output }: Ended): string => notes?.printed ?? output;

const subjectOf = (text: string): string => lineExcerpt(text, SUBJECT_LIMIT);

/** A hook that refuses a commit may say anything, so only silence speaks for a quiet one. */
const showsCommit = (calls: readonly GitCall[], subject: string, command: string, output: string): boolean =>
  (output.trim() === "" && calls.some((call) => call.ranQuietly)) ||
  (COMMIT_SUMMARY.test(output) && !/--(?:short)?stat\b/.test(command)) ||
  [...output.matchAll(LOGGED)].some(([, logged]) => logged?.trim() === subject.trim());

export function commitsBy(run: Run, result: Ended, at: number): WorkOf<"commit">[] {
  const [{ command }, output] = [run, printedBy(result)];
  const commits = MAY_COMMIT.test(command) ? gitCallsIn(run, result, isCommit) : [];
  if (commits.length === 0) return [];
  const commit = (index: number): Pick<WorkOf<"commit">, "kind" | "at" | "amends"> => ({
    kind: "commit",
    at,
    amends: commits[index]?.words.includes("--amend") ?? false,
  });
  const printed = [...output.matchAll(COMMITTED)];
  if (printed.length > 0) {
    return printed.map(([, branch = null, sha = null, subject = ""], index) => ({
      ...commit(index),
      text: subjectOf(subject),
      sha,
      branch,
    }));
  }
  const subject = MESSAGE.exec(command)?.slice(1).find(Boolean);
  if (subject === undefined || NOT_COMMITTED.test(output)) return [];
  const isMade = commits.some((call) => call.succeeded) || showsCommit(commits, subject, command, output);
  return isMade ? [{ ...commit(0), text: subjectOf(subject), sha: null, branch: null }] : [];
}

/** The local branches that it pushed, with `HEAD` for one that the output does not name. */
export function branchesPushedBy(run: Run, result: Ended): string[] {
  const pushes = run.command.includes("push") ? gitCallsIn(run, result, isPush) : [];
  if (pushes.length === 0) return [];
  const output = printedBy(result);
  const printed = [...output.matchAll(PUSHED)].flatMap(([, branch]) => branch ?? []);
  if (printed.length > 0 || NOT_PUSHED.test(output)) return printed;
  return PUSH_SUMMARY.test(output) || pushes.some((call) => call.succeeded || call.ranQuietly) ? ["HEAD"] : [];
}
