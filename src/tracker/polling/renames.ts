import { type PullRef, pullKey, uniquePulls } from "../../core/pulls/reference";
import type { Scan } from "../../core/queue/scan";
import { pullsToFollow } from "../../core/queue/snapshot";

/** Where a renamed repository gives one pull request several addresses, keeps one: today's, if that is among them. */
export function withoutAliases(scan: Scan, addressOf: (pull: PullRef) => string | undefined): Scan {
  const pulls = pullsToFollow(scan);
  const identityOf = (pull: PullRef): string => `${pull.host} ${addressOf(pull) ?? pull.url}`.toLowerCase();
  const kept = new Map<string, PullRef>();
  for (const pull of pulls) {
    if (!kept.has(identityOf(pull)) || addressOf(pull) === pull.url) kept.set(identityOf(pull), pull);
  }
  if (kept.size === pulls.length) return scan;
  const keptFor = new Map(pulls.map((pull) => [pullKey(pull), kept.get(identityOf(pull))]));
  const merged = <Entry extends { pull: PullRef }>(entries: readonly Entry[]): Entry[] =>
    uniquePulls(entries.map((entry) => ({ ...entry, pull: keptFor.get(pullKey(entry.pull)) ?? entry.pull })));
  return {
    ...scan,
    plans: scan.plans.map((plan) => ({ ...plan, pulls: merged(plan.pulls) })),
    sessions: scan.sessions.map((session) => ({
      ...session,
      pulls: merged(session.pulls.map((pull) => ({ pull }))).map(({ pull }) => pull),
      opened: session.opened.map((pull) => keptFor.get(pullKey(pull)) ?? pull),
    })),
  };
}
