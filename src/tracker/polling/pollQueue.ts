import { failureAfter, isDenial, type PollFailure } from "../../core/pulls/pollFailure";
import { isOpen, pollResultOf } from "../../core/pulls/pollResult";
import { type PullRef, parsePullUrl, pullKey } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";
import { branchDueAt, mayChange, type PollHistory, type PollInterval, pullDueAt } from "../../core/pulls/schedule";
import type { Outcome } from "../../forges/forge";
import type { HostPolls, Search, TokenPolls } from "./sharedPolls";
import { branchKey, hostOf, type PollTargets } from "./targets";

interface Item {
  pushedAt: number;
  /** When the user asked for a refresh that has had no answer yet. */
  refreshRequestedAt: number | null;
}
export type PullItem = Item & PollHistory & { pull: PullRef };
export type BranchItem = Item & { branch: Branch; search: Search | null };

export interface PollBatch {
  pulls: PullItem[];
  branches: BranchItem[];
}

export const isEmpty = ({ pulls, branches }: PollBatch): boolean => pulls.length + branches.length === 0;

function answered(item: Item, at: number): void {
  if (item.refreshRequestedAt !== null && item.refreshRequestedAt <= at) item.refreshRequestedAt = null;
}

export function recordOutcome(item: PullItem, outcome: Outcome, at: number): void {
  if (outcome.kind === "facts") item.result = pollResultOf(outcome.facts, at, item.result);
  item.failure = outcome.kind === "facts" ? null : failureAfter(outcome, at, item.failure);
  answered(item, at);
}

export function recordFailure(item: PullItem, failure: PollFailure): void {
  item.failure = failure;
  answered(item, failure.at);
}

export function recordSearch(item: BranchItem, search: Search): void {
  item.search = search;
  answered(item, search.at);
}

/** What one window follows on one host, and how each stands. */
export class PollQueue {
  readonly pulls = new Map<string, PullItem>();
  readonly branches = new Map<string, BranchItem>();

  constructor(readonly host: string) {}

  /** Takes this host's part. A batch in flight holds the items, so those that stay are changed in place. */
  follow(targets: PollTargets): void {
    const [pulls, branches] = [new Map(this.pulls), new Map(this.branches)];
    this.pulls.clear();
    this.branches.clear();
    for (const one of targets.pulls.filter(({ pull }) => pull.host === this.host)) {
      const item = pulls.get(pullKey(one.pull)) ?? { result: null, failure: null, refreshRequestedAt: null };
      this.pulls.set(pullKey(one.pull), Object.assign(item, one));
    }
    for (const one of targets.branches.filter(({ branch }) => hostOf(branch) === this.host)) {
      const item = branches.get(branchKey(one.branch)) ?? { search: null, refreshRequestedAt: null };
      this.branches.set(branchKey(one.branch), Object.assign(item, one));
    }
  }

  requestRefresh(now: number): void {
    for (const item of [...this.pulls.values(), ...this.branches.values()]) item.refreshRequestedAt = now;
  }

  isRefreshRequested(): boolean {
    return this.refreshable().some(({ refreshRequestedAt }) => refreshRequestedAt !== null);
  }

  due(now: number, interval: PollInterval): PollBatch {
    const isDue = ({ refreshRequestedAt }: Item, dueAt: number): boolean => refreshRequestedAt !== null || dueAt <= now;
    return {
      pulls: [...this.pulls.values()].filter(
        (item) => mayChange(item) && (isDue(item, pullDueAt(item, item.pushedAt, interval)) || this.wasReopened(item)),
      ),
      branches: [...this.branches.values()].filter(
        (item) => !this.isCovered(item) && isDue(item, branchDueAt(item.search?.at, item.pushedAt, interval)),
      ),
    };
  }

  /** Those that are over halfway to their next poll, and might as well share a request that is going anyway. */
  nearlyDue(now: number, interval: PollInterval): PullItem[] {
    return [...this.pulls.values()].filter(
      (item) => item.result && !item.failure && (item.result.at + pullDueAt(item, item.pushedAt, interval)) / 2 <= now,
    );
  }

  foundOn(branch: Branch): PullRef | null {
    const pull = parsePullUrl(this.branches.get(branchKey(branch))?.search?.url ?? "");
    return pull?.host === this.host ? pull : null;
  }

  /**
   * Takes over whatever another window has learnt since this one. An entry from the future would never come due, and
   * a denial is no answer until every token has had one.
   */
  adopt({ results, failures, searches }: Partial<HostPolls & TokenPolls>, now: number): void {
    const isNews = (theirs: { at: number }, ...ours: ({ at: number } | null)[]): boolean =>
      theirs.at <= now && ours.every((known) => known === null || known.at < theirs.at);
    for (const [key, item] of this.pulls) {
      const [result, failure] = [results?.[key], failures?.[key]];
      if (result && isNews(result, item.result)) {
        item.result = result;
        if (isNews(result, item.failure) || !mayChange(item)) item.failure = null;
        answered(item, result.at);
      }
      if (failure && !isDenial(failure.problem) && isNews(failure, item.result, item.failure))
        recordFailure(item, failure);
    }
    for (const [key, item] of this.branches) {
      const search = searches?.[key];
      if (search && !search.denied && isNews(search, item.search)) recordSearch(item, search);
    }
  }

  /** A refresh leaves out the rest, and so never answers for them. */
  private refreshable(): Item[] {
    return [
      ...[...this.pulls.values()].filter(mayChange),
      ...[...this.branches.values()].filter((item) => !this.isCovered(item)),
    ];
  }

  /** Whether a search has found a closed pull request open since its last poll. */
  private wasReopened({ result, failure }: PullItem): boolean {
    if (result?.facts.state !== "closed") return false;
    const polledAt = failure?.at ?? result.at;
    return [...this.branches.values()].some(({ search }) => search?.url === result.facts.url && search.at > polledAt);
  }

  /** Whether the branch's pull request is followed and open, so that there is nothing to search for. */
  private isCovered({ branch }: BranchItem): boolean {
    const found = this.foundOn(branch);
    const item = found && this.pulls.get(pullKey(found));
    return item ? item.result === null || isOpen(item.result) : false;
  }
}
