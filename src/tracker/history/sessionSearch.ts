// Keeps the search's index in step with the trails, from the first search until none has come for a while.

import { setImmediate } from "node:timers/promises";
import { MINUTE } from "../../core/base/time";
import { type SearchAnswer, SearchIndex, type SearchQuery, type SearchResult } from "../../core/history/searchIndex";
import type { TrailEntry } from "../../core/history/trail";
import { deadlineIn } from "../scan/scanLoop";
import type { Scanner } from "../scan/scanner";

/** A key that is typed while the index grows waits for one slice. */
const SLICE_MS = 15;
/** Keys come faster than sessions change. */
const RELIST_MS = 1500;
const KEPT_MS = 15 * MINUTE;

/** An index of the trails, and what it still lacks. */
export class TrailSearch {
  private readonly index = new SearchIndex((session) => this.scanner.trails.known(session));
  private readonly stamps = new Map<string, string>();
  private wanted = new Set<string>();
  /** The next to be indexed is the last. */
  private backlog: TrailEntry[] = [];

  constructor(private readonly scanner: Scanner) {}

  /** Drops the sessions that are gone, and notes those that are new or have changed. */
  relist(everywhere: boolean): void {
    const { trails, sessions } = this.scanner;
    const entries = trails.list();
    const listed = new Set(entries.map(({ session }) => session));
    for (const session of [...this.stamps.keys()].filter((one) => !listed.has(one))) {
      this.index.remove(session);
      this.stamps.delete(session);
    }
    const isHere = ({ cwd, repository }: TrailEntry): boolean =>
      [cwd, repository].some((folder) => folder !== null && sessions.transcripts.isInScope(folder));
    const wanted = everywhere ? entries : entries.filter(isHere);
    this.wanted = new Set(wanted.map(({ session }) => session));
    this.backlog = wanted.filter(({ session, stamp }) => this.stamps.get(session) !== stamp).reverse();
  }

  /** Indexes from the newest. False if it had to stop. */
  readOn(mustStop: () => boolean): boolean {
    const { trails } = this.scanner;
    for (let next = this.backlog.at(-1); next; next = this.backlog.at(-1)) {
      if (mustStop() || !trails.catchUp(next.session, mustStop)) return false;
      const trail = trails.of(next.session);
      if (trail) this.index.put(trail);
      else this.index.remove(next.session);
      this.stamps.set(next.session, next.stamp);
      this.backlog.pop();
    }
    return true;
  }

  /** A session that is only out of date does not count as missing, or a live one would keep the progress on show. */
  get progress(): SearchAnswer["indexing"] {
    const missing = this.backlog.filter(({ session }) => !this.stamps.has(session)).length;
    return missing === 0 ? null : Math.floor(100 * (1 - missing / this.wanted.size));
  }

  results(text: string, limit: number): SearchResult[] {
    return this.index.search(text, (session) => this.wanted.has(session), limit);
  }
}

/** Answers at once from what is indexed, and indexes the rest between requests. */
export class SessionSearch {
  private search: TrailSearch | undefined;
  /** Null when the sessions have to be listed before the next answer. */
  private listed: { everywhere: boolean; isStale: () => boolean } | null = null;
  private isIndexing = false;
  private release: NodeJS.Timeout | undefined;

  constructor(
    private readonly scanner: Scanner,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  answer({ text, everywhere, limit }: SearchQuery): SearchAnswer {
    clearTimeout(this.release);
    this.release = setTimeout(() => this.dispose(), KEPT_MS).unref();
    this.search ??= new TrailSearch(this.scanner);
    if (this.listed?.everywhere !== everywhere) this.relist(everywhere);
    if (!this.isIndexing) this.indexInSlices().catch(this.onFailure);
    return { results: this.search.results(text, limit), indexing: this.search.progress };
  }

  /** Has the next answer list the sessions again, so that one that was just forgotten is not in it. */
  invalidate(): void {
    this.listed = null;
  }

  /** Frees the index. A later search builds it again. */
  dispose(): void {
    clearTimeout(this.release);
    this.search = undefined;
    this.invalidate();
  }

  private relist(everywhere: boolean): void {
    this.search?.relist(everywhere);
    this.listed = { everywhere, isStale: deadlineIn(RELIST_MS) };
  }

  private async indexInSlices(): Promise<void> {
    this.isIndexing = true;
    try {
      await setImmediate();
      if (this.listed?.isStale()) this.relist(this.listed.everywhere);
      while (this.search?.readOn(deadlineIn(SLICE_MS)) === false) await setImmediate();
    } finally {
      this.isIndexing = false;
    }
  }
}
