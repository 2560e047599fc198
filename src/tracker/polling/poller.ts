import type { ForgeHost } from "../../core/pulls/hosts";
import { type PullRef, pullKey } from "../../core/pulls/reference";
import { pauseAfter, pauseAfterFailures } from "../../core/pulls/schedule";
import { isOpen, type Sighting, seenIn, sight } from "../../core/pulls/sighting";
import type { PollTrouble, PullState } from "../../core/pulls/state";
import { failure } from "../../sources/forges/failure";
import { fetchPulls } from "../../sources/forges/fetch";
import type { Failure, Outcome } from "../../sources/forges/forge";
import type { TokenSource } from "../../sources/forges/tokens";

export interface PollerOptions {
  hosts: () => readonly ForgeHost[];
  token: TokenSource;
  now: () => number;
  onChange: () => void;
}

interface Followed {
  pull: PullRef;
  sighting: Sighting | null;
  trouble: PollTrouble | null;
  /** Failed polls since the last good one. */
  failures: number;
  dueAt: number;
}

/** Pull requests that are found in a burst share a request. */
const GATHER_MS = 200;

const mayChange = ({ sighting }: Followed): boolean => sighting === null || isOpen(sighting);

/** Keeps what the forges say of a set of pull requests up to date. */
export class Poller {
  private followed = new Map<string, Followed>();
  /** Hosts that asked for a pause, which not even a refresh cuts short. */
  private readonly limits = new Map<string, Required<Failure>>();
  /** Each host's latest round. Its rounds run in turn, and a slow host delays no other. */
  private readonly rounds = new Map<string, Promise<void>>();
  private readonly disposal = new AbortController();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly options: PollerOptions) {}

  /** Takes the whole wanted set. Cheap when it has not changed. */
  follow(pulls: readonly PullRef[]): void {
    const before = this.followed;
    this.followed = new Map(
      pulls.map((pull) => [
        pullKey(pull),
        before.get(pullKey(pull)) ?? { pull, sighting: null, trouble: null, failures: 0, dueAt: 0 },
      ]),
    );
    if ([...this.followed.keys()].some((key) => !before.has(key))) this.schedule();
  }

  /** Polls all that can still change, and resolves when every host has answered or failed. */
  pollNow(): Promise<void> {
    return this.poll([...this.followed.values()]);
  }

  stateOf(pull: PullRef): PullState {
    const { sighting = null, trouble = null } = this.followed.get(pullKey(pull)) ?? {};
    const others = [...this.followed.values()].flatMap((other) => other.sighting ?? []);
    return { pull, seen: sighting && seenIn(sighting, others), trouble };
  }

  dispose(): void {
    this.disposal.abort();
    clearTimeout(this.timer);
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const next = Math.min(...[...this.followed.values()].map(({ dueAt }) => dueAt));
    if (this.disposal.signal.aborted || next === Number.POSITIVE_INFINITY) return;
    const pollDue = (): void => {
      void this.poll([...this.followed.values()].filter(({ dueAt }) => dueAt <= this.options.now()));
    };
    this.timer = setTimeout(pollDue, Math.max(next - this.options.now(), 0) + GATHER_MS).unref();
  }

  private async poll(entries: readonly Followed[]): Promise<void> {
    for (const entry of entries) entry.dueAt = Number.POSITIVE_INFINITY;
    this.schedule();
    const rounds = [...new Set(entries.map(({ pull }) => pull.host))].map((host) => {
      const own = entries.filter(({ pull }) => pull.host === host);
      const start = (): Promise<void> => this.pollHost(host, own.filter(mayChange));
      const round = this.rounds.get(host)?.then(start, start) ?? start();
      this.rounds.set(host, round);
      return round;
    });
    await Promise.all(rounds);
  }

  private async pollHost(host: string, entries: readonly Followed[]): Promise<void> {
    if (entries.length === 0 || this.disposal.signal.aborted) return;
    const pulls = entries.map(({ pull }) => pull);
    const outcomes = await this.ask(host, pulls);
    if (this.disposal.signal.aborted) return;
    const at = this.options.now();
    for (const entry of entries) {
      const outcome = outcomes.get(entry.pull);
      if (outcome) this.record(entry, outcome, at);
    }
    this.schedule();
    this.options.onChange();
  }

  private async ask(name: string, pulls: readonly PullRef[]): Promise<Map<PullRef, Outcome>> {
    const { hosts, now } = this.options;
    const unasked = (reason: Failure): Map<PullRef, Outcome> => new Map(pulls.map((pull) => [pull, reason]));
    const host = hosts().find((allowed) => allowed.host === name);
    if (host === undefined) return unasked(failure("notAllowed", name));
    const limit = this.limits.get(name);
    if (limit && now() < limit.retryAt) return unasked(limit);
    const token = await this.options.token(host).catch(() => null);
    if (!token) return unasked(failure("noToken", name));

    // An issue's `#7` on a GitLab host must not be answered with merge request 7.
    const fitting = pulls.filter(({ forge }) => forge === host.kind);
    const outcomes = await fetchPulls({ host, token, now, signal: this.disposal.signal }, fitting);
    return new Map([...unasked(failure("notFound", name)), ...outcomes]);
  }

  private record(entry: Followed, outcome: Outcome, at: number): void {
    if (outcome.kind === "facts") {
      const sighting = sight(entry.pull, outcome.facts, at, entry.sighting);
      entry.dueAt = at + pauseAfter(sighting, entry.sighting);
      entry.sighting = sighting;
      entry.trouble = null;
      entry.failures = 0;
      return;
    }
    const { trouble } = outcome;
    entry.trouble = trouble;
    entry.failures += 1;
    const retryAt = outcome.retryAt ?? at + pauseAfterFailures(entry.failures, trouble);
    entry.dueAt = Math.max(retryAt, at + pauseAfterFailures(1, trouble));
    if (trouble.cause === "rate-limited") this.limits.set(entry.pull.host, { ...outcome, retryAt });
  }
}
