import type { Branch } from "../../core/pulls/action";
import { setbackAfter } from "../../core/pulls/pollFailure";
import { isOpen, sight } from "../../core/pulls/pollResult";
import { type PullRef, parsePullUrl, pullKey } from "../../core/pulls/reference";
import { branchDueAt, type Pace, type PollHistory, pullDueAt } from "../../core/pulls/schedule";
import type { Outcome } from "../../forges/forge";
import type { HostLedger, Search, TokenLedger } from "./sharedPolls";
import { branchKey, hostOf, type Wanted } from "./targets";

interface Item {
  pushedAt: number;
  /** When the user asked for a refresh that has had no answer yet. */
  urgedAt: number | null;
}
type PullItem = Item & PollHistory & { pull: PullRef };
type BranchItem = Item & { branch: Branch; search: Search | null };

export interface Due {
  pulls: PullItem[];
  branches: BranchItem[];
}

export const isEmpty = ({ pulls, branches }: Due): boolean => pulls.length + branches.length === 0;

const mayChange = ({ sighting }: PullItem): boolean => sighting === null || isOpen(sighting);

function answered(item: Item, at: number): void {
  if (item.urgedAt !== null && item.urgedAt <= at) item.urgedAt = null;
}

export function recordOutcome(item: PullItem, outcome: Outcome, at: number): void {
  if (outcome.kind === "facts") item.sighting = sight(outcome.facts, at, item.sighting);
  item.setback = outcome.kind === "facts" ? null : setbackAfter(outcome, at, item.setback);
  answered(item, at);
}

export function recordSearch(item: BranchItem, search: Search): void {
  item.search = search;
  answered(item, search.at);
}

/** What one window follows on one host, and how each stands. */
export class Agenda {
  readonly pulls = new Map<string, PullItem>();
  readonly branches = new Map<string, BranchItem>();

  constructor(readonly host: string) {}

  /** Takes this host's part. A round in flight holds the items, so those that stay are changed in place. */
  follow(wanted: Wanted): void {
    const [pulls, branches] = [new Map(this.pulls), new Map(this.branches)];
    this.pulls.clear();
    this.branches.clear();
    for (const one of wanted.pulls.filter(({ pull }) => pull.host === this.host)) {
      const item = pulls.get(pullKey(one.pull)) ?? { sighting: null, setback: null, urgedAt: null };
      this.pulls.set(pullKey(one.pull), Object.assign(item, one));
    }
    for (const one of wanted.branches.filter(({ branch }) => hostOf(branch) === this.host)) {
      const item = branches.get(branchKey(one.branch)) ?? { search: null, urgedAt: null };
      this.branches.set(branchKey(one.branch), Object.assign(item, one));
    }
  }

  urge(now: number): void {
    for (const item of [...this.pulls.values(), ...this.branches.values()]) item.urgedAt = now;
  }

  due(now: number, pace: Pace): Due {
    const isDue = ({ urgedAt }: Item, dueAt: number): boolean => urgedAt !== null || dueAt <= now;
    return {
      pulls: [...this.pulls.values()].filter((item) =>
        mayChange(item) ? isDue(item, pullDueAt(item, item.pushedAt, pace)) : this.wasReopened(item),
      ),
      branches: [...this.branches.values()].filter(
        (item) => !this.isCovered(item) && isDue(item, branchDueAt(item.search?.at, item.pushedAt, pace)),
      ),
    };
  }

  /** Those that are over halfway to their next poll, and might as well share a request that is going anyway. */
  nearlyDue(now: number, pace: Pace): PullItem[] {
    return [...this.pulls.values()].filter(
      (item) => item.sighting && !item.setback && (item.sighting.at + pullDueAt(item, item.pushedAt, pace)) / 2 <= now,
    );
  }

  foundOn(branch: Branch): PullRef | null {
    const pull = parsePullUrl(this.branches.get(branchKey(branch))?.search?.url ?? "");
    return pull?.host === this.host ? pull : null;
  }

  /** Takes over whatever another window has learnt since this one. An entry from the future would never come due. */
  adopt({ sightings, setbacks, searches }: Partial<HostLedger & TokenLedger>, now: number): void {
    const isNews = (theirs: { at: number }, ...ours: ({ at: number } | null)[]): boolean =>
      theirs.at <= now && ours.every((known) => known === null || known.at < theirs.at);
    for (const [key, item] of this.pulls) {
      const [sighting, setback] = [sightings?.[key], setbacks?.[key]];
      if (sighting && isNews(sighting, item.sighting)) {
        item.sighting = sighting;
        if (isNews(sighting, item.setback) || !isOpen(sighting)) item.setback = null;
        answered(item, sighting.at);
      }
      if (setback && isNews(setback, item.sighting, item.setback)) {
        item.setback = setback;
        answered(item, setback.at);
      }
    }
    for (const [key, item] of this.branches) {
      const search = searches?.[key];
      if (search && isNews(search, item.search)) recordSearch(item, search);
    }
  }

  /** Whether a search has found a closed pull request open since its last poll. */
  private wasReopened({ sighting, setback }: PullItem): boolean {
    if (sighting?.facts.state !== "closed") return false;
    const polledAt = setback?.at ?? sighting.at;
    return [...this.branches.values()].some(({ search }) => search?.url === sighting.facts.url && search.at > polledAt);
  }

  /** Whether the branch's pull request is followed and open, so that there is nothing to search for. */
  private isCovered({ branch }: BranchItem): boolean {
    const found = this.foundOn(branch);
    const item = found && this.pulls.get(pullKey(found));
    return item ? mayChange(item) : false;
  }
}
