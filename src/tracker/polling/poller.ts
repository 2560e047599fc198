import type { Branch } from "../../core/pulls/action";
import { type Sighted, seenIn } from "../../core/pulls/pollResult";
import { type PullRef, pullKey } from "../../core/pulls/reference";
import { isDropped } from "../../core/pulls/schedule";
import type { PullState } from "../../core/pulls/state";
import { pollRound, type RoundOptions } from "./pollHost";
import { Agenda } from "./pollQueue";
import { hostOf, type Wanted } from "./targets";

export type PollerOptions = Omit<RoundOptions, "signal">;

/** How often to see whether anything is due. So a change of pace needs no event, and a burst of finds shares a request. */
const TICK_MS = 1000;

/** Keeps what the forges say of a set of pull requests and branches up to date. */
export class Poller {
  private readonly agendas = new Map<string, Agenda>();
  /** Each busy host's latest round. Its rounds run in turn, and a slow host delays no other. */
  private readonly rounds = new Map<Agenda, Promise<void>>();
  private readonly disposal = new AbortController();
  private readonly options: RoundOptions;
  private readonly ticker = setInterval(() => this.tick(), TICK_MS).unref();

  constructor(options: PollerOptions) {
    const { signal } = this.disposal;
    const onChange = (): void => {
      if (!signal.aborted) options.onChange();
    };
    this.options = { ...options, signal, onChange };
  }

  /** Takes the whole wanted set. */
  follow(wanted: Wanted): void {
    const hosts = [
      ...wanted.pulls.map(({ pull }) => pull.host),
      ...wanted.branches.map(({ branch }) => hostOf(branch)),
    ];
    for (const host of hosts) if (!this.agendas.has(host)) this.agendas.set(host, new Agenda(host));
    for (const agenda of this.agendas.values()) agenda.follow(wanted);
  }

  /** Resolves when every host has answered or failed. */
  async pollDue(): Promise<void> {
    await Promise.all([...this.agendas.values()].map((agenda) => this.enqueue(agenda)));
  }

  /** Polls all that can still change, dropped pull requests too. */
  pollNow(): Promise<void> {
    for (const agenda of this.agendas.values()) agenda.urge(this.options.now());
    return this.pollDue();
  }

  stateOf(pull: PullRef): PullState {
    const items = this.agendas.get(pull.host)?.pulls;
    const item = items?.get(pullKey(pull));
    if (!items || !item) return { pull, seen: null, trouble: null };
    const { sighting, setback } = item;
    const others = [...(sighting ? items.values() : [])].filter(
      (one): one is typeof one & Sighted => one.sighting !== null,
    );
    const state = { pull, seen: sighting && seenIn({ pull, sighting }, others), trouble: setback?.trouble ?? null };
    return isDropped(item) ? { ...state, dropped: true } : state;
  }

  /** The address that the forge itself gives a pull request. */
  addressOf(pull: PullRef): string | undefined {
    return this.agendas.get(pull.host)?.pulls.get(pullKey(pull))?.sighting?.facts.url;
  }

  /** The branch's open pull request. */
  foundOn(branch: Branch): PullRef | null {
    return this.agendas.get(hostOf(branch))?.foundOn(branch) ?? null;
  }

  dispose(): void {
    this.disposal.abort();
    clearInterval(this.ticker);
  }

  private tick(): void {
    for (const agenda of this.agendas.values()) if (!this.rounds.has(agenda)) void this.enqueue(agenda);
  }

  private enqueue(agenda: Agenda): Promise<void> {
    const start = (): Promise<void> => pollRound(agenda, this.options);
    const round = (this.rounds.get(agenda)?.then(start, start) ?? start()).finally(() => {
      if (this.rounds.get(agenda) === round) this.rounds.delete(agenda);
    });
    this.rounds.set(agenda, round);
    return round;
  }
}
