// Asks git all that it can tell of one session.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { eventsAt } from "../../agents/claude/tail";
import { memoizeRecent } from "../../core/base/memoize";
import { isSamePath } from "../../core/base/paths";
import type { History } from "../../core/receipt/git/ownCommits";
import { ownCommitsIn } from "../../core/receipt/git/ownCommits";
import type { GitRecord } from "../../core/receipt/git/record";
import { scriptAt } from "../../core/session/origins";
import type { SessionLog } from "../../core/session/session";
import { ignore } from "../../system/errors";
import type { Repository } from "../../system/git";
import { type dirtyFiles, filesOfCommits, namesStashedSince } from "../../system/gitFiles";
import { commitsSince, idsReachedBy, reflogOf } from "../../system/gitHistory";
import type { CheckoutQuestion } from "./lookAtCheckout";
import { lookAtCheckout } from "./lookAtCheckout";

export interface GitQuestion extends Pick<CheckoutQuestion, "log" | "claimOn"> {
  session: string;
  /** The root of the session's worktree. */
  folder: string;
  /** Where git is run: that worktree or, once it has been removed, the checkout that it was made from. */
  repository: Repository;
  earlier: GitRecord | undefined;
  isLive: boolean;
  /** Sessions in one checkout share one `git status`. */
  dirty(): ReturnType<typeof dirtyFiles>;
}

/** A working tree in the middle of a rebase is neither the work nor what was before it. */
const isRebasing = ({ gitDir }: Repository): boolean =>
  ["rebase-merge", "rebase-apply"].some((name) => existsSync(join(gitDir, name)));

function scriptsIn({ runs }: SessionLog): (call: string) => string {
  const origins = new Map(runs.map(({ call, origin }) => [call, origin]));
  return memoizeRecent((call) => scriptAt(origins.get(call), eventsAt), runs.length);
}

export async function askGit(question: GitQuestion): Promise<GitRecord> {
  const { session, folder, repository, log, earlier, isLive, claimOn } = question;
  const { root } = repository;
  const start = log.work[0]?.at ?? 0;
  const hasWorktree = isSamePath(root, folder);
  const dirty = isLive && hasWorktree && !isRebasing(repository) ? question.dirty() : null;
  // The status is awaited only below, and its failure must not be an unhandled rejection meanwhile.
  dirty?.catch(ignore);

  const printed = [...log.work.filter((one) => one.kind === "commit"), ...(earlier?.commits ?? [])].flatMap(
    ({ sha }) => sha ?? [],
  );
  const [found, reflog, inHead, onBranches, onRemotes] = await Promise.all([
    commitsSince(root, start, [...new Set(printed)]),
    hasWorktree ? reflogOf(root) : [],
    idsReachedBy(root, "HEAD", start),
    idsReachedBy(root, "--branches", start),
    idsReachedBy(root, "--remotes", start),
  ]);
  const madeHere = reflog.filter(({ isNew, movedAt }) => isNew && movedAt >= Math.floor(start / 1000));
  const history: History = {
    commits: [...new Map([...found, ...madeHere].map((one) => [one.sha, one])).values()],
    onBranch: new Set([...inHead, ...onBranches]),
    onRemote: new Set(onRemotes),
    madeHere: new Map(madeHere.map(({ sha, movedAt }) => [sha, movedAt])),
  };
  const scriptOf = scriptsIn(log);
  const { commits: own, settled } = ownCommitsIn({ log, history, earlier, isLive, scriptOf });

  const onOtherBranches = [...madeHere.filter(({ sha }) => history.onBranch.has(sha)), ...own]
    .map(({ sha }) => sha)
    .filter((sha) => !inHead.includes(sha));
  const knownFiles = new Map(earlier?.commits.map(({ sha, files }) => [sha, files]));
  const changes = await filesOfCommits(repository, [
    ...new Set([
      ...own.map(({ sha }) => sha).filter((sha) => !knownFiles.has(sha)),
      ...(dirty ? onOtherBranches.filter((sha) => history.commits.some((one) => one.sha === sha)) : []),
    ]),
  ]);
  const commits = own.map((commit) => ({
    ...commit,
    files:
      knownFiles.get(commit.sha) ??
      (changes.get(commit.sha) ?? []).map(({ name, ...file }) => ({ ...file, path: join(folder, name) })),
  }));
  if (dirty === null) return { session, folder, commits, settled, checkout: earlier?.checkout ?? null };

  // A commit in the very second of the start is more likely the session's than not.
  const base =
    reflog.find((entry) => entry.movedAt <= start / 1000 && !madeHere.includes(entry))?.sha ??
    `${inHead.at(-1) ?? "HEAD"}${inHead.length > 0 ? "^" : ""}`;
  const stashed = existsSync(join(repository.common, "logs/refs/stash")) ? await namesStashedSince(root, start) : [];
  const shelved = [...stashed, ...onOtherBranches.flatMap((sha) => changes.get(sha)?.map(({ name }) => name) ?? [])];
  const checkout = await lookAtCheckout({
    folder,
    log,
    earlier: earlier?.checkout ?? null,
    commits,
    base,
    shelved,
    dirty,
    claimOn,
    scriptOf,
  });
  return { session, folder, commits, settled, checkout };
}
