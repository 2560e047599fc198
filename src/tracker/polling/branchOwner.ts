import { type PullRef, pullKey } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";
import type { Scan } from "../../core/queue/scan";
import { branchKey } from "./targets";

/**
 * The session that must be given the pull request that was found on a branch, and when it earned that. Null leaves the
 * pull request where it is: only a later commit or push takes it from a session, or from where the user put it.
 */
export function newOwnerOf(
  pull: PullRef,
  branch: Branch,
  { sessions, untracked, trackedAt, reading }: Scan,
): { session: string; since: number } | null {
  const key = pullKey(pull);
  // The session that did the work may not have been read yet.
  if (reading !== null || untracked.includes(key)) return null;
  const holders = sessions.filter(({ pulls }) => pulls.map(pullKey).includes(key));
  const onBranch = sessions.filter((one) => one.branch !== null && branchKey(one.branch) === branchKey(branch));
  // A session that ended long ago or has switched branches is known by its checkout.
  const [latest] = sessions
    .filter(({ cwd }) => onBranch.some((one) => one.cwd === cwd))
    .flatMap((session) => session.branchWork.flatMap(({ name, at }) => (name === branch.name ? { session, at } : [])))
    .sort((a, b) => b.at - a.at);
  if (latest) {
    const isNews = latest.at > (trackedAt[key] ?? 0) && !holders.includes(latest.session);
    return isNews ? { session: latest.session.id, since: latest.at } : null;
  }
  // The user or a script made the commits, most likely from a session's edits.
  const likeliest = onBranch.find(({ hasEdited }) => hasEdited) ?? onBranch.at(-1);
  return likeliest && holders.length === 0 && !(key in trackedAt) ? { session: likeliest.id, since: 0 } : null;
}
