import { memoizeRecent } from "../../core/memoize";
import { parsePlan } from "../../core/plan/parse";
import type { Report } from "../../core/problem";
import { type DerivedPlan, derive, inputsOf, type KnownPlan } from "../../core/progress/plans";
import { type PlanTitles, titlesOf } from "../../core/progress/revision";
import type { PlanSources } from "../../core/progress/sources";
import type { Remote } from "../../core/pulls/remote";
import { masked, maskSecrets } from "../../core/secrets";
import { DAY } from "../../core/time";
import { Cache, hashOf } from "../../store/cache";
import type { PlanStore } from "./planStore";
import type { Scope } from "./scope";

const PARSES_IN_MEMORY = 32;
const TITLES_IN_MEMORY = 2000;
/** No window can tell which texts the others still need, so titles go by age. */
const TITLES_KEPT_MS = 30 * DAY;

interface CachedPlan extends DerivedPlan {
  /** The folders whose remotes it asked for. */
  folders: string[];
  fingerprint: string;
}

/**
 * What is saved of a newly derived plan. `nothing`: history is only half read, and may yet tell another story.
 * `record`: the panel is waiting, so the bulky part is left for `flush`.
 */
export type Saving = "nothing" | "record" | "all";

const fingerprintOf = (known: KnownPlan, folders: readonly string[], sources: PlanSources): string =>
  hashOf(JSON.stringify([inputsOf(known, sources), folders.map(sources.repositories.remotesOf)]));

/** Parses and derives a plan only when something that it depends on has changed, in this process or an earlier one. */
export class PlanCache {
  private readonly plansOnDisk: Cache<CachedPlan & { workStamp: string | null }>;
  private readonly titlesOnDisk: Cache<PlanTitles>;
  private plans = new Map<string, CachedPlan>();
  /** Those derived from half-read history. */
  private readonly provisional = new Map<string, CachedPlan>();
  private readonly notOnDisk = new Set<string>();

  constructor(
    { configDirs, build }: Scope,
    private readonly planStore: PlanStore,
  ) {
    this.plansOnDisk = new Cache(configDirs[0], build, "plans");
    this.titlesOnDisk = new Cache(configDirs[0], build, "titles");
  }

  readonly parse = memoizeRecent(parsePlan, PARSES_IN_MEMORY);

  /** Every start tells all revisions from new plans again, which would otherwise parse each text. */
  readonly titlesOf = memoizeRecent((text): PlanTitles => {
    const cached = this.titlesOnDisk.get(text);
    if (cached) return cached;
    // A text and its stored copy must be the same plan.
    const stored = maskSecrets(text);
    const titles = titlesOf(this.parse(stored));
    for (const key of new Set([text, stored])) this.titlesOnDisk.put(key, titles);
    return titles;
  }, TITLES_IN_MEMORY);

  derive(known: KnownPlan, sources: PlanSources, saving: Saving, report: Report): DerivedPlan {
    const { id } = known;
    if (saving !== "nothing") this.provisional.clear();
    const before = this.provisional.get(id) ?? this.plans.get(id) ?? this.read(id);
    if (before && before.fingerprint === fingerprintOf(known, before.folders, sources)) {
      if (!this.provisional.has(id)) this.plans.set(id, before);
      return before;
    }
    const asked = new Set<string>();
    const remotesOf = (cwd: string): readonly Remote[] => {
      asked.add(cwd);
      return sources.repositories.remotesOf(cwd);
    };
    const { record, work, ...rest } = derive(known, {
      ...sources,
      repositories: { ...sources.repositories, remotesOf },
    });
    const folders = [...asked];
    const fingerprint = fingerprintOf(saving === "nothing" ? known : { ...known, record }, folders, sources);
    // Masked now, so that it reads the same as it will from the cache.
    const derived = { ...masked(rest), folders, fingerprint };
    (saving === "nothing" ? this.provisional : this.plans).set(id, derived);
    if (saving === "nothing") return derived;
    this.planStore.keep(record, work, report);
    this.notOnDisk.add(id);
    if (saving === "all") this.flush(report);
    return derived;
  }

  /** A plan is cached only once it is saved. Until then, a later process must derive it again. */
  flush(report: Report): void {
    this.planStore.flush(report);
    for (const id of this.notOnDisk) {
      const derived = this.plans.get(id);
      if (derived && !this.planStore.isSaved(id)) continue;
      if (derived) this.plansOnDisk.put(id, { ...derived, workStamp: this.planStore.workStamp(id) });
      this.notOnDisk.delete(id);
    }
  }

  keepInMemory(plans: readonly KnownPlan[]): void {
    const ids = new Set(plans.map(({ id }) => id));
    this.plans = new Map([...this.plans].filter(([id]) => ids.has(id)));
  }

  /** Removes from disk what is about plans that are gone. A forgotten plan's titles must not wait for their age. */
  tidy({ afterForget }: { afterForget: boolean }): void {
    this.plansOnDisk.keepOnly(this.planStore.ids);
    this.titlesOnDisk.keepOnly([], afterForget ? undefined : TITLES_KEPT_MS);
  }

  /** A log of work that has changed since may be damaged, and has to be saved again while the transcripts last. */
  private read(id: string): CachedPlan | undefined {
    const cached = this.plansOnDisk.get(id);
    return cached?.workStamp === this.planStore.workStamp(id) ? cached : undefined;
  }
}
