import { type PullRef, pullKey } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";
import type { Scan } from "../../core/scan";
import type { SessionSummary } from "../../core/session/summary";
import { pullsToFollow } from "../../core/snapshot";

/** What to ask the forges about. `pushedAt` is the latest push that may have changed it. */
export interface PollTargets {
  pulls: { pull: PullRef; pushedAt: number }[];
  branches: { branch: Branch; pushedAt: number }[];
}

export const hostOf = ({ origin }: Branch): string => new URL(origin).host;

export const branchKey = (branch: Branch): string =>
  `${`${hostOf(branch)}/${branch.repository} ${branch.headRepository}`.toLowerCase()} ${branch.name}`;

/** Each branch, with the most recently active session on it. */
export function branchOwners({ sessions }: Scan): { session: SessionSummary; branch: Branch }[] {
  const owners = sessions.flatMap((session) => (session.branch ? { session, branch: session.branch } : []));
  return [...new Map(owners.reverse().map((owner) => [branchKey(owner.branch), owner])).values()];
}

export function pollTargetsOf(scan: Scan): PollTargets {
  const pushes = new Map<string, number>();
  for (const { id, pulls, pushedAt } of scan.sessions.toSorted((a, b) => a.pushedAt - b.pushedAt)) {
    const planned = scan.plans.filter(({ sessions }) => sessions.includes(id)).flatMap((plan) => plan.pulls);
    for (const pull of [...pulls, ...planned.map(({ pull }) => pull)]) pushes.set(pullKey(pull), pushedAt);
  }
  return {
    pulls: pullsToFollow(scan).map((pull) => ({ pull, pushedAt: pushes.get(pullKey(pull)) ?? 0 })),
    branches: branchOwners(scan).map(({ branch, session }) => ({ branch, pushedAt: session.pushedAt })),
  };
}
