// The commits and pushes of a command, for when git cannot be asked. A pipe or a later command may hide git's exit
// status, and then the output must show that git succeeded.

import { lineExcerpt } from "../base/secrets";
import { hidesOutput, lineLimitOf, type Pipeline, pipelinesIn, wordsOf } from "../checks/pipelines";
import { gitArguments } from "../checks/runners";
import type { Invocation } from "../shell";
import type { Ended, Run } from "./events";
import { SUBJECT_LIMIT, type WorkOf } from "./work";

const MAY_COMMIT = /\s(?:commit|cherry-pick|revert|merge)\b/;
const MAKES_COMMIT = new Set(["commit", "cherry-pick", "revert", "merge"]);
const MESSAGE = /\0(?:-[aqsn]{0,4}m|--message=?)\0?(?:\$\(cat <<.*)?\s*([^\n\0]+)/;
const READS_INPUT = /\0(?:-[aqsn]{0,4}F|--file=?)\0?(?:-|\/dev\/stdin)(?:\0|$)/;
/** The first line of a here-document that starts on git's line. */
const HERE_DOCUMENT = /^(?=.*<<-? ?['"\\]?\w)(?=.*\bcommit\b).*(?:F|--file)[ =]?(?:-|\/dev\/stdin).*\n\s*(.+)/gm;
/** The line in which git, or rtk, reports a new commit. */
const COMMITTED =
  /^(?:\[(detached HEAD|[^\s\]]{1,250}) (?:\(root-commit\) )?|ok (?=\w{7}$))([0-9a-f]{7,64})(?:\] (.*))?$/gm;
const NOT_COMMITTED =
  /nothing (?:added )?to commit|no changes added to commit|^(?:fatal|error): |^FAILED: git|\bhook\b.{0,40}\b(?:failed|exited)|script failed/im;
/** What `tail` leaves of a commit's report. `--stat` prints the same. */
const COMMIT_SUMMARY = /^ ?(?:\d+ files? changed|(?:create|delete) mode \d{6} |rename .+ \(\d+%\)$)/m;
const LOGGED = /^[0-9a-f]{7,64} (?:\(HEAD[^)\n]*\) )?(.+)/gm;
/** A branch in the report of a push. A fetch reports `main -> origin/main`, which does not match. */
const PUSHED = /^ ?[ +*]? ?(?:[0-9a-f]{7,64}\.{2,3}[0-9a-f]{7,64}|\[new branch\]) +(\S+) -> (?![^\s/]+\/\1(?:\s|$))/gm;
/** What a push that went through says beside its branches. */
const PUSH_SUMMARY =
  /^(?:Everything up-to-date|[Bb]ranch \S+ set up to track|remote: +(?:Create a pull request|http\S+\/(?:pull|pull-requests|merge_requests)\/))/m;
/** Each line that a failed push may end on is listed, since `tail` may leave no other. */
const NOT_PUSHED =
  /\[(?:remote )?rejected\]|^(?:fatal|error): |^FAILED: git|^hint: .*(?:push|pull)|^and the repository exists/m;
const QUIET = /^(?:--quiet|-[afsu]{0,3}q[afFmnsu]{0,4})$/;
const PUSHES_NO_COMMIT = /^(?:--dry-run|-n|--delete|-d)$/;
const TAG = /^(?:refs\/tags\/|v\d+(?:\.\d+)*$|v?\d+\.\d+\.\d)/;
/** An operand with an extension is a file to restore. */
const SWITCH =
  /^(?:checkout|switch)(?: -q| --quiet)?( -q?[bBcC])? (?!-\S|\.|\S*\.[a-z]+$)(\S+)(?: -q| --quiet|(?<= -q?[bBcC] \S+) .*)?$/;

/** The branch that git's arguments check out. */
export function switchBy(words: readonly string[]): { branch: string; isNew: boolean } | null {
  const [, creates, branch] = SWITCH.exec(words.join(" ")) ?? [];
  return branch === undefined ? null : { branch, isNew: creates !== undefined };
}

export function isPush(invocation: Invocation): boolean {
  const [verb, ...rest] = gitArguments(wordsOf(invocation));
  const isTagsAlone = rest.includes("--tags") && rest.filter((word) => !word.startsWith("-")).length < 2;
  return verb === "push" && !isTagsAlone && !rest.some((word) => PUSHES_NO_COMMIT.test(word));
}

function isCommit(invocation: Invocation): boolean {
  const [verb = "", ...rest] = gitArguments(wordsOf(invocation));
  return MAKES_COMMIT.has(verb) && !rest.includes("--dry-run") && !rest.includes("--no-commit");
}

interface GitCall {
  words: string[];
  /** The text that `echo` or `printf` pipes into it. */
  echoed: string | undefined;
  /** The branch that the script checked out before it. */
  branch: string | undefined;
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
    const { first, filters } = pipeline;
    const git = [first, ...filters].find(isWanted);
    if (git === undefined) return [];
    const words = gitArguments(wordsOf(git));
    const joinedBy = pipelines[index - 1]?.followedBy;
    const ran = hasEnded && joinedBy !== "||" && (joinedBy !== "&&" || index >= lastChain);
    const showsEnd = !hidesOutput(pipeline) && lineLimitOf(pipeline) === Infinity;
    return {
      words,
      echoed: /^(?:echo|printf)$/.test(first.program)
        ? first.args.find(({ text }) => !/^[-%]/.test(text))?.text
        : undefined,
      branch: pipelines
        .slice(0, index)
        .flatMap(({ first }) => switchBy(gitArguments(wordsOf(first))) ?? [])
        .at(-1)?.branch,
      succeeded: ran && index >= lastChain && (pipeline.keepsStatus || git === filters.at(-1)),
      ranQuietly: ran && showsEnd && words.some((word) => QUIET.test(word)),
    };
  });
}

const printedBy = ({ notes, output }: Ended): string => notes?.printed ?? output;

/** The subject that each call was given, or that git gives a merge. */
function subjectsOf(calls: readonly GitCall[], command: string): (string | undefined)[] {
  const inputs = command.matchAll(HERE_DOCUMENT);
  return calls.map(({ words, echoed }) => {
    const line = words.join("\0");
    const given = READS_INPUT.test(line)
      ? (echoed?.split(/\n|\\n/)[0] ?? inputs.next().value?.[1])
      : MESSAGE.exec(line)?.[1];
    return (
      given?.trim() ?? (words[0] === "merge" ? `Merge ${words.findLast((word) => !word.startsWith("-"))}` : undefined)
    );
  });
}

type Reported = Pick<WorkOf<"commit">, "sha" | "branch"> & { subject?: string | undefined; amends?: boolean };

/** The commits that Claude Code recorded, or that the output names. Claude Code records only one. */
function reportedBy(result: Ended): Reported[] {
  const recorded = result.notes?.commit;
  const printed = [...printedBy(result).matchAll(COMMITTED)].map(([, branch = null, sha = null, subject]) => ({
    sha,
    branch,
    subject,
  }));
  return recorded && !printed.some(({ sha }) => sha === recorded.sha) ? [...printed, recorded] : printed;
}

const reportsCommit = ({ words }: GitCall): boolean => words[0] !== "merge" && !words.some((word) => QUIET.test(word));

export function commitsBy(run: Run, result: Ended, at: number): WorkOf<"commit">[] {
  const [{ command }, output] = [run, printedBy(result)];
  const calls = MAY_COMMIT.test(command) ? gitCallsIn(run, result, isCommit) : [];
  if (calls.length === 0 && !result.notes?.commit) return [];
  const [reported, subjects] = [reportedBy(result), subjectsOf(calls, command)];
  const endsInSummary = reported.length === 0 && COMMIT_SUMMARY.test(output) && !/--(?:short)?stat\b/.test(command);

  // A hook that refuses a commit may say anything, so only silence speaks for a quiet one.
  const isMade = (call: GitCall, subject: string): boolean =>
    call.words[0] === "merge"
      ? /^Merge made by /m.test(output) ||
        (call.succeeded && call.words.includes("--no-ff") && !/up.to.date/.test(output))
      : !NOT_COMMITTED.test(output) &&
        (call.succeeded ||
          (call.ranQuietly && output.trim() === "") ||
          (endsInSummary && call === calls.at(-1)) ||
          [...output.matchAll(LOGGED)].some(([, logged]) => logged?.trim() === subject));

  const made = calls.flatMap((call, index): Reported | [] => {
    const [subject, amends] = [subjects[index], call.words.includes("--amend")];
    const isNext =
      reported[0]?.subject === subject || reported.length >= calls.slice(index).filter(reportsCommit).length;
    const own = isNext && reportsCommit(call) ? reported.shift() : undefined;
    if (own) return { amends, ...own, subject: own.subject ?? subject };
    return subject && isMade(call, subject) ? { sha: null, branch: null, subject, amends } : [];
  });
  return [...made, ...reported].map(({ sha, branch, subject = "", amends = false }) => ({
    kind: "commit",
    at,
    text: lineExcerpt(subject, SUBJECT_LIMIT),
    sha,
    branch,
    amends,
  }));
}

/** The local side of each refspec, which follow the remote. */
function branchesNamedBy({ words, branch = "HEAD" }: GitCall): string[] {
  const [, , ...refspecs] = words.filter((word, index) => !word.startsWith("-") && words[index - 1] !== "-o");
  return (refspecs.length > 0 ? refspecs : ["HEAD"])
    .map((refspec) => refspec.replace(/^\+?(?:refs\/heads\/)?|:.*/g, ""))
    .filter((name) => name !== "" && !TAG.test(name))
    .map((name) => (/^HEAD$|^@$|[$`]/.test(name) ? branch : name));
}

/** The local branches that a command pushed, with `HEAD` for the one that was checked out. */
export function branchesPushedBy(run: Run, result: Ended): string[] {
  const pushes = run.command.includes("push") ? gitCallsIn(run, result, isPush) : [];
  if (pushes.length === 0) return [];
  const output = printedBy(result);
  const printed = [...output.matchAll(PUSHED)].flatMap(([, branch]) => branch ?? []);
  if (printed.length > 0) return printed;
  // Claude Code's record names the remote's branch, which may not be the local one.
  const recorded = result.notes?.pushedTo;
  if (recorded) return pushes.flatMap((call) => branchesNamedBy({ ...call, branch: call.branch ?? recorded }));
  if (NOT_PUSHED.test(output)) return [];
  return pushes
    .filter((call) => call.succeeded || call.ranQuietly || PUSH_SUMMARY.test(output))
    .flatMap(branchesNamedBy);
}
