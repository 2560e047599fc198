import { isDenial, type PollFailure } from "../../core/pulls/pollFailure";
import { pullKey } from "../../core/pulls/reference";
import { branchDueAt, type PollInterval, pullDueAt } from "../../core/pulls/schedule";
import { type BranchItem, type PollBatch, type PullItem, recordFailure, recordSearch } from "./pollQueue";
import type { Search, TokenPolls } from "./sharedPolls";
import { branchKey } from "./targets";

/** What the tokens of one batch may not see. Each such item stays due for the next token, until none is left. */
export class Denials {
  readonly pulls = new Map<PullItem, PollFailure>();
  readonly branches = new Map<BranchItem, Search>();

  /** Notes what a token was denied too recently to be asked again, and gives the rest of the batch. */
  skipKnown(batch: PollBatch, own: TokenPolls, now: number, interval: PollInterval): PollBatch {
    const stands = (item: PullItem | BranchItem, at: number, until: number): boolean =>
      item.refreshRequestedAt === null && at <= now && now < until;
    const rest: PollBatch = { pulls: [], branches: [] };
    for (const item of batch.pulls) {
      const failure = own.failures[pullKey(item.pull)];
      const until = failure && isDenial(failure.problem) ? pullDueAt({ ...item, failure }, item.pushedAt, interval) : 0;
      if (failure && stands(item, failure.at, until)) this.pulls.set(item, failure);
      else rest.pulls.push(item);
    }
    for (const item of batch.branches) {
      const search = own.searches[branchKey(item.branch)];
      if (search?.denied && stands(item, search.at, branchDueAt(search.at, item.pushedAt, interval)))
        this.branches.set(item, search);
      else rest.branches.push(item);
    }
    return rest;
  }

  /** The denied items that no later token has answered for. */
  among({ pulls, branches }: PollBatch): PollBatch {
    return {
      pulls: pulls.filter((item) => this.pulls.has(item)),
      branches: branches.filter((item) => this.branches.has(item)),
    };
  }

  /** Makes its denial the answer for each item that is still due. */
  settle(due: PollBatch): void {
    for (const [item, failure] of this.pulls) if (due.pulls.includes(item)) recordFailure(item, failure);
    for (const [item, search] of this.branches) if (due.branches.includes(item)) recordSearch(item, search);
  }
}
