import { type PullRef, pullKey } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";
import type { Scan } from "../../core/queue/scan";
import { pullsToFollow } from "../../core/queue/snapshot";

/** What to ask the forges about. `pushedAt` is the latest push that may have changed it. */
export interface PollTargets {
  pulls: { pull: PullRef; pushedAt: number }[];
  branches: { branch: Branch; pushedAt: number }[];
}

export const hostOf = ({ origin }: Branch): string => new URL(origin).host;

export const branchKey = (branch: Branch): string =>
  `${`${hostOf(branch)}/${branch.repository} ${branch.headRepository}`.toLowerCase()} ${branch.name}`;

/** Each branch that a session is on, with the latest push of any of them. */
export function branchesOf({ sessions }: Scan): PollTargets["branches"] {
  const branches = sessions.flatMap(({ branch, pushedAt }) => (branch ? { branch, pushedAt } : []));
  return [
    ...new Map(branches.sort((a, b) => a.pushedAt - b.pushedAt).map((one) => [branchKey(one.branch), one])).values(),
  ];
}

export function pollTargetsOf(scan: Scan): PollTargets {
  const pushes = new Map<string, number>();
  for (const { id, pulls, pushedAt } of scan.sessions.toSorted((a, b) => a.pushedAt - b.pushedAt)) {
    const planned = scan.plans.filter(({ sessions }) => sessions.includes(id)).flatMap((plan) => plan.pulls);
    for (const pull of [...pulls, ...planned.map(({ pull }) => pull)]) pushes.set(pullKey(pull), pushedAt);
  }
  return {
    pulls: pullsToFollow(scan).map((pull) => ({ pull, pushedAt: pushes.get(pullKey(pull)) ?? 0 })),
    branches: branchesOf(scan),
  };
}
