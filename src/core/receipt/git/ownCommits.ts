// Tells which of a repository's commits a session made, and what has become of them.

import { lineExcerpt } from "../../base/secrets";
import { wordsOf } from "../../base/text";
import { HOUR } from "../../base/time";
import type { SessionLog } from "../../session/session";
import type { ToolRun } from "../../session/toolRuns";
import { SUBJECT_LIMIT } from "../../session/work";
import { commitsIn } from "../commits";
import type { GitRecord, OwnCommit } from "./record";

/** Times are in seconds, as git has them. */
export interface GitCommit {
  sha: string;
  subject: string;
  authoredAt: number;
  committedAt: number;
}

export interface History {
  /** The commits since the session began that a ref reaches, and those that only the reflog or a printed id does. */
  commits: readonly GitCommit[];
  onBranch: ReadonlySet<string>;
  onRemote: ReadonlySet<string>;
  /** The commits that the worktree's reflog says were made there, each with when. */
  madeHere: ReadonlyMap<string, number>;
}

interface Made {
  commit: Pick<GitCommit, "sha" | "subject" | "authoredAt">;
  call: string;
  at: number;
  /** What the transcript or an earlier look says of it. */
  isStanding: boolean;
  wasPushed: boolean;
}

type Span = Pick<ToolRun, "startedAt" | "at">;

/** The end of a command that is open or in the background is not known. Its hooks may take long before it commits. */
const unendedSince = (startedAt: number): Span => ({ startedAt, at: startedAt + HOUR });

const isDuring = (seconds: number, { startedAt, at }: Span): boolean =>
  Math.floor(startedAt / 1000) <= seconds && seconds <= at / 1000;

/** Quotes and escapes differ between a command and the subject that it made. */
const spelling = (text: string): string => wordsOf(text).join(" ");

/** The commits whose ids git printed. */
function printedIn({ work, runs }: SessionLog, history: History): Made[] {
  const standing = commitsIn(work, () => true);
  return work.flatMap((one) => {
    const sha = one.kind === "commit" ? one.sha : null;
    const commit = sha && history.commits.find((known) => known.sha.startsWith(sha));
    if (!commit) return [];
    const told = standing.find((other) => other.sha && sha.startsWith(other.sha));
    const call = runs.find(({ at }) => at === one.at)?.call ?? "";
    return { commit, call, at: one.at, isStanding: told !== undefined, wasPushed: told?.push === "pushed" };
  });
}

/** Whether a script is one that makes a commit with this subject. */
function names(script: string, { subject }: Made["commit"]): boolean {
  const words = spelling(script);
  return spelling(subject) !== "" && words.includes("commit") && words.includes(spelling(subject));
}

const commitsDuring = (span: Span, { commits }: History): GitCommit[] =>
  commits.filter(({ authoredAt, committedAt }) => isDuring(authoredAt, span) || isDuring(committedAt, span));

const madeBy = (commit: GitCommit, { call, at }: Pick<Made, "call" | "at">): Made => ({
  commit,
  call,
  at,
  isStanding: false,
  wasPushed: false,
});

/** The commits of one call that the reflog shows, or else whose subjects are in its command. */
function madeDuring(run: ToolRun, history: History, scriptOf: (call: string) => string): Made[] {
  const isInReflog = ({ sha }: GitCommit): boolean =>
    run.writes !== "checks" && isDuring(history.madeHere.get(sha) ?? 0, run);
  return commitsDuring(run.runsOn ? unendedSince(run.startedAt) : run, history)
    .filter((commit) => isInReflog(commit) || names(scriptOf(run.call), commit))
    .map((commit) => madeBy(commit, run));
}

/** A command may have committed long before it ends, as when a slow push follows. */
const madeByOpenCommands = ({ openCommands }: SessionLog, history: History): Made[] =>
  openCommands.flatMap((command) =>
    commitsDuring(unendedSince(command.at), history)
      .filter((commit) => names(command.script, commit))
      .map((commit) => madeBy(commit, command)),
  );

/** A commit as it stands now: itself, or what a rebase or an amendment has made of it. */
function presentFormOf({ sha, authoredAt, subject }: Made["commit"], history: History): GitCommit | undefined {
  const forms = history.commits
    .filter(
      (other) =>
        other.sha === sha || (other.authoredAt === authoredAt && spelling(other.subject) === spelling(subject)),
    )
    .sort((a, b) => Number(b.sha === sha) - Number(a.sha === sha) || b.committedAt - a.committedAt);
  return forms.find((one) => history.onBranch.has(one.sha)) ?? forms.find((one) => history.onRemote.has(one.sha));
}

export interface CommitQuestion {
  log: SessionLog;
  history: History;
  earlier: GitRecord | undefined;
  isLive: boolean;
  scriptOf(call: string): string;
}

/** The session's commits in order, without their files. */
export function ownCommitsIn(question: CommitQuestion): { commits: Omit<OwnCommit, "files">[]; settled: number[] } {
  const { log, history, earlier, isLive, scriptOf } = question;
  const known = (earlier?.commits ?? []).map(
    ({ call, at, pushed, ...commit }): Made => ({ commit, call, at, isStanding: true, wasPushed: pushed }),
  );
  const printed = printedIn(log, history);
  // Git's times are whole seconds, which several calls may share. The call that names a commit wins, or else the last.
  const isNamed = ({ call, commit }: Made): number => Number(names(scriptOf(call), commit));
  const timed = log.runs
    .flatMap((run) => madeDuring(run, history, scriptOf))
    .sort((a, b) => isNamed(b) - isNamed(a) || b.at - a.at);
  const made = [...printed, ...timed, ...madeByOpenCommands(log, history), ...known];
  const wasGone = ({ at }: Made): boolean =>
    earlier?.settled.includes(at) === true && !known.some((one) => one.at === at);
  const wasReplaced = ({ commit, at }: Made): boolean =>
    made.some(
      (other) => other.at > at && other.commit.authoredAt === commit.authoredAt && other.commit.sha !== commit.sha,
    );

  const commits = new Map<string, Omit<OwnCommit, "files">>();
  for (const one of made) {
    const present = presentFormOf(one.commit, history);
    // A squash merge leaves no ref on a commit either. That is told from a reset by the push that came before it.
    const isKept = one.isStanding && (one.wasPushed || !isLive) && !wasGone(one) && !wasReplaced(one);
    const { sha, subject, authoredAt } = present ?? one.commit;
    if (commits.has(sha) || (present === undefined && !isKept)) continue;
    const pushed = present ? history.onRemote.has(sha) : one.wasPushed;
    commits.set(sha, {
      sha,
      subject: lineExcerpt(subject, SUBJECT_LIMIT),
      authoredAt,
      call: one.call,
      at: one.at,
      pushed,
    });
  }
  // Git lists the latest first, and one call may make several commits within a second.
  const age = ({ sha }: { sha: string }): number => history.commits.findIndex((one) => one.sha === sha);
  return {
    commits: [...commits.values()].sort((a, b) => a.at - b.at || age(b) - age(a)),
    settled: [...new Set([...(earlier?.settled ?? []), ...made.map(({ at }) => at)])],
  };
}
