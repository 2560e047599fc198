import { baseName, isWithin } from "../base/paths";
import type { PullAction, PullTarget, RecordedPullAction } from "../pulls/action";
import { type PullRef, pullKey } from "../pulls/reference";
import { type Branch, type Remote, resolveBranch, resolveNumber } from "../pulls/remote";
import { cwdOf, type Session } from "./session";

/** What is known of the repositories on disk. */
export interface RepositoryLookup {
  remotesOf(folder: string): readonly Remote[];
  /** The name that all worktrees of the folder's repository share, or else the folder's own. */
  nameOf(folder: string): string;
  /** For a folder in a worktree that the agent made, the checkout that it was made from. */
  withoutAgentWorktree(folder: string): string;
}

export const USUAL_DEFAULT_BRANCHES = ["main", "master", "trunk", "develop"];
export const DETACHED = "HEAD";

/** A folder that is gone cannot say whose worktree it was. Any other could have been a clone of something else. */
const mayBeWorktree = (folder: string, home: string): boolean =>
  isWithin(folder, home) || folder.includes(baseName(home)) || /worktree|\bwt\b/i.test(folder);

function remotesAt(cwd: string, session: Session, repositories: RepositoryLookup): readonly Remote[] {
  const home = repositories.withoutAgentWorktree(cwdOf(session));
  const folders = [cwd, repositories.withoutAgentWorktree(cwd), mayBeWorktree(cwd, home) ? home : ""];
  for (const folder of new Set(folders.filter(Boolean))) {
    const remotes = repositories.remotesOf(folder);
    if (remotes.length > 0) return remotes;
  }
  return [];
}

function resolve(target: PullTarget, session: Session, repositories: RepositoryLookup): PullRef | null {
  if (target.kind === "url") return target.pull;
  const { forge, number, cwd } = target;
  return resolveNumber(forge, number, target, () => (cwd === null ? [] : remotesAt(cwd, session, repositories)));
}

/** In order of time. Of an action that was repeated, the first time and the last are given. */
export function pullActionsOf(
  session: Session,
  recorded: readonly RecordedPullAction[],
  repositories: RepositoryLookup,
): PullAction[] {
  const noted = recorded.flatMap((action) => {
    const pull = resolve(action.target, session, repositories);
    return pull === null ? [] : { ...action, pull, key: pullKey(pull) };
  });
  return noted
    .flatMap(({ pull, key, kind, at, lastAt }): PullAction[] => {
      if (kind !== "linked") return [...new Set([at, lastAt])].map((time) => ({ pull, kind, at: time }));
      const earlier = noted.filter((one) => one.key === key && one.kind !== "linked" && one.startedAt <= at);
      if (earlier.some((one) => one.kind !== "viewed")) return [];
      return [{ pull, kind: earlier.length === 0 ? "created" : "changed", at }];
    })
    .sort((a, b) => a.at - b.at);
}

export function branchOf(session: Session, repositories: RepositoryLookup): Branch | null {
  const name = session.header.branch;
  if (name === null || name === DETACHED || USUAL_DEFAULT_BRANCHES.includes(name)) return null;
  return resolveBranch(name, remotesAt(cwdOf(session), session, repositories));
}

/** The name of the worktree that the agent made, if the session is in one. */
export function worktreeOf(session: Session, repositories: RepositoryLookup): string | null {
  const cwd = cwdOf(session);
  return repositories.withoutAgentWorktree(cwd) === cwd ? null : baseName(cwd);
}

/** One folder is in the other, or they are checkouts with a remote in common. */
export function isSameRepository(folder: string, other: string, repositories: RepositoryLookup): boolean {
  const { withoutAgentWorktree, remotesOf } = repositories;
  const [a, b] = [withoutAgentWorktree(folder), withoutAgentWorktree(other)];
  return (
    isWithin(a, b) || isWithin(b, a) || remotesOf(a).some(({ url }) => remotesOf(b).some((one) => one.url === url))
  );
}
