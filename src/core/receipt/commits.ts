// A span's commits. Where git has not borne one out, the commands after it tell whether it stands and was pushed.

import { switchBy } from "../session/gitWork";
import type { SessionWork, WorkOf } from "../session/work";
import { simpleCommandsIn } from "../shell";
import type { Commit } from "./receipt";

type CommitWork = Extract<SessionWork, { kind: "commit" }>;

const SHORT_ID = 9;

const RESET = /^git reset (?:(?:--soft|--mixed|--hard|-q) )*HEAD(?:~(\d*)|\^)(?: (?:--soft|--mixed|--hard|-q))*$/;
/** After these, the latest commits that were seen may not be those at HEAD. */
const MOVES_HEAD = /^(?:git (?:checkout(?!.* -- )|switch|merge|pull|rebase|reset)|gh pr checkout)(?: |$)/;
const MAY_MOVE_HEAD = /\b(?:checkout|switch|merge|pull|rebase|reset)\b/;

/** Lists a script's commands up to its first commit, since a command is logged before the commits that it makes. */
function linesBeforeCommit({ text, shell, neverRan }: WorkOf<"command">): string[] {
  if (neverRan) return [];
  const lines = simpleCommandsIn(text, shell).map(({ words }) => words.join(" "));
  const end = lines.findIndex((line) => line.startsWith("git commit"));
  return end === -1 ? lines : lines.slice(0, end);
}

/** Leaves out the commits that were amended, or taken back as by `git reset HEAD~1`. */
function standingCommits(work: readonly SessionWork[]): CommitWork[] {
  const kept: CommitWork[] = [];
  /** How many of the last kept commits are known to be the latest on the current branch. */
  let atHead = 0;
  for (const one of work) {
    if (one.kind === "commit" && one.pushed !== undefined) {
      kept.push(one);
      atHead = 0;
    } else if (one.kind === "commit") {
      const { branch, amends } = one;
      const isOnBranch = (other: CommitWork): boolean => (other.branch ?? branch) === (branch ?? other.branch);
      if (!kept.slice(-1).every(isOnBranch)) atHead = 0;
      const amended = amends ? kept.findLastIndex((other) => other.pushed === undefined && isOnBranch(other)) : -1;
      if (amended !== -1) kept.splice(amended, 1);
      kept.push(one);
      atHead = amended === -1 ? atHead + 1 : Math.max(atHead, 1);
    }
    if (one.kind !== "command" || atHead === 0 || !MAY_MOVE_HEAD.test(one.text)) continue;
    for (const line of linesBeforeCommit(one)) {
      const reset = one.failed ? null : RESET.exec(line);
      const undone = reset ? Math.min(atHead, Number(reset[1] || 1)) : 0;
      kept.length -= undone;
      atHead = !reset && MOVES_HEAD.test(line) ? 0 : atHead - undone;
    }
  }
  return kept;
}

/** A stay on one branch. Its name is null until a command or git's output gives it. */
interface Stay {
  branch: string | null;
}

/** Tells on which branch the commands and commits of each moment were. */
function staysIn(work: readonly SessionWork[]): Map<number, Stay> {
  const stays = new Map<number, Stay>();
  let stay: Stay = { branch: null };
  const enter = (branch: string, isSameHistory: boolean): void => {
    if (isSameHistory) stay.branch ??= branch;
    if (stay.branch !== branch) stay = { branch };
  };
  for (const one of work) {
    if (one.kind === "commit" && one.branch !== null) enter(one.branch, true);
    if (one.kind === "command" && MAY_MOVE_HEAD.test(one.text))
      // A script that failed may have got past its switch, so the branch is no longer known.
      for (const line of linesBeforeCommit(one).slice(0, one.failed ? -1 : undefined)) {
        const switched = line.startsWith("git ") ? switchBy(line.split(" ").slice(1)) : null;
        if (switched && one.failed) stay = { branch: null };
        else if (switched) enter(switched.branch, switched.isNew);
      }
    if (one.kind === "commit" || one.kind === "command") stays.set(one.at, stay);
  }
  return stays;
}

/** The commits that were made in a span. A push after the span counts too. */
export function commitsIn(work: readonly SessionWork[], isInSpan: (work: SessionWork) => boolean): Commit[] {
  const pushes = work.filter((one) => one.kind === "command").filter(({ pushed }) => pushed.length > 0);
  const stays = staysIn(pushes.length > 0 ? work : []);
  function isPushed(commit: WorkOf<"commit">): boolean {
    const made = stays.get(commit.at);
    const branch = commit.branch ?? made?.branch ?? null;
    return pushes.some(({ at, pushed }) => {
      const stay = stays.get(at);
      const names = pushed.map((name) => (name === "HEAD" ? stay?.branch : name));
      return at >= commit.at && (branch === null ? stay === made : names.includes(branch));
    });
  }
  return standingCommits(work)
    .filter(isInSpan)
    .map((commit) => ({
      sha: commit.sha?.slice(0, SHORT_ID) ?? null,
      subject: commit.text,
      push: (commit.pushed ?? isPushed(commit)) ? "pushed" : commit.pushed === false ? "not pushed" : "no push seen",
      at: commit.at,
    }));
}
