import { type PolledPull, seenIn } from "../../core/pulls/pollResult";
import { type PullRef, pullKey } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";
import { isMissing, resumesAt } from "../../core/pulls/schedule";
import { isOver, type PullState } from "../../core/pulls/state";
import { type PollHostOptions, pollHost } from "./pollHost";
import { PollQueue } from "./pollQueue";
import { hostOf, type PollTargets } from "./targets";

export type PollerOptions = Omit<PollHostOptions, "signal">;

/** How often to see whether anything is due. So a change of interval needs no event, and a burst of finds shares a request. */
const TICK_MS = 1000;

/** Keeps what the forges say of a set of pull requests and branches up to date. */
export class Poller {
  private readonly queues = new Map<string, PollQueue>();
  /** Each busy host's latest batch. Its batches run in turn, and a slow host delays no other. */
  private readonly batches = new Map<PollQueue, Promise<void>>();
  private readonly disposal = new AbortController();
  private readonly options: PollHostOptions;
  private readonly ticker = setInterval(() => this.tick(), TICK_MS).unref();

  constructor(options: PollerOptions) {
    const { signal } = this.disposal;
    const onChange = (): void => {
      if (!signal.aborted) options.onChange();
    };
    this.options = { ...options, signal, onChange };
  }

  /** Takes the whole wanted set. */
  follow(targets: PollTargets): void {
    const hosts = [
      ...targets.pulls.map(({ pull }) => pull.host),
      ...targets.branches.map(({ branch }) => hostOf(branch)),
    ];
    for (const host of hosts) if (!this.queues.has(host)) this.queues.set(host, new PollQueue(host));
    for (const queue of this.queues.values()) queue.follow(targets);
  }

  /** Resolves when every host has answered or failed. */
  async pollDue(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => this.enqueue(queue)));
  }

  /** Polls all that can still change. */
  pollNow(): Promise<void> {
    for (const queue of this.queues.values()) queue.requestRefresh(this.options.now());
    return this.pollDue();
  }

  stateOf(pull: PullRef): PullState {
    const items = this.queues.get(pull.host)?.pulls;
    const item = items?.get(pullKey(pull));
    if (!items || !item) return { pull, seen: null, problem: null };
    const { result, failure } = item;
    const others = [...(result ? items.values() : [])].filter(
      (one): one is typeof one & PolledPull => one.result !== null,
    );
    const state: PullState = { pull, seen: result && seenIn({ pull, result }, others), problem: null };
    // Only a reopening could be missed, and the row of a closed one has no room for a cause.
    if (failure === null || isOver(state)) return state;
    state.problem = failure.problem;
    if (failure.retryAt !== undefined) state.resumesAt = resumesAt(failure);
    if (isMissing(item)) state.missing = true;
    return state;
  }

  /** The address that the forge itself gives a pull request. */
  addressOf(pull: PullRef): string | undefined {
    return this.queues.get(pull.host)?.pulls.get(pullKey(pull))?.result?.facts.url;
  }

  /** The branch's open pull request. */
  foundOn(branch: Branch): PullRef | null {
    return this.queues.get(hostOf(branch))?.foundOn(branch) ?? null;
  }

  dispose(): void {
    this.disposal.abort();
    clearInterval(this.ticker);
  }

  private tick(): void {
    for (const queue of this.queues.values()) if (!this.batches.has(queue)) void this.enqueue(queue);
  }

  private enqueue(queue: PollQueue): Promise<void> {
    const start = (): Promise<void> => pollHost(queue, this.options);
    const batch = (this.batches.get(queue)?.then(start, start) ?? start()).finally(() => {
      if (this.batches.get(queue) === batch) this.batches.delete(queue);
    });
    this.batches.set(queue, batch);
    return batch;
  }
}
