import { type DerivedPlan, derive, inputsOf, type KnownPlan, type PlanSources } from "../../core/progress/plans";
import type { PlanWork } from "../../core/progress/record";
import { Cache, hashOf } from "../../store/cache";
import type { Report } from "../../system/errors";
import type { PlanStore } from "./planStore";
import type { Scope } from "./scope";

interface CachedPlan extends DerivedPlan {
  /** The folders whose remotes it asked for. */
  folders: string[];
  fingerprint: string;
}

/**
 * What is saved of a new derivation. `nothing`: history is only half read, and may yet tell another story. `record`:
 * the panel is waiting, so the bulky part is left for `flush`.
 */
export type Saving = "nothing" | "record" | "all";

const fingerprintOf = (known: KnownPlan, folders: readonly string[], sources: PlanSources): string =>
  hashOf(JSON.stringify([inputsOf(known, sources), folders.map(sources.remotesOf)]));

/** Derives a plan only when something that it depends on has changed, in this process or since an earlier one. */
export class PlanCache {
  readonly cache: Cache<CachedPlan & { workStamp: string | null }>;
  private known = new Map<string, CachedPlan>();
  private readonly provisional = new Map<string, CachedPlan>();
  private readonly unflushed = new Map<string, { cachedPlan: CachedPlan; work: PlanWork[] }>();

  constructor(
    { configDirs, build }: Scope,
    private readonly planStore: PlanStore,
  ) {
    this.cache = new Cache(configDirs[0], build, "plans");
  }

  of(known: KnownPlan, sources: PlanSources, saving: Saving, report: Report): DerivedPlan {
    const { id } = known;
    if (saving !== "nothing") this.provisional.clear();
    const before = this.provisional.get(id) ?? this.known.get(id) ?? this.cached(id);
    if (before && before.fingerprint === fingerprintOf(known, before.folders, sources)) {
      if (!this.provisional.has(id)) this.known.set(id, before);
      return before;
    }
    const asked = new Set<string>();
    const { plan, spans, record, work } = derive(known, {
      ...sources,
      storedWork: () => this.unflushed.get(id)?.work ?? sources.storedWork(id),
      remotesOf(cwd) {
        asked.add(cwd);
        return sources.remotesOf(cwd);
      },
    });
    const folders = [...asked];
    const fingerprint = fingerprintOf(saving === "nothing" ? known : { ...known, record }, folders, sources);
    const cachedPlan = { plan, spans, folders, fingerprint };
    (saving === "nothing" ? this.provisional : this.known).set(id, cachedPlan);
    if (saving === "nothing" || !this.planStore.keep(record, report)) return cachedPlan;
    this.unflushed.set(id, { cachedPlan, work });
    if (saving === "all") this.flush(report, id);
    return cachedPlan;
  }

  /** Saves the plans' work, or one plan's. Until that has succeeded, a later process must derive the plan again. */
  flush(report: Report, only?: string): void {
    for (const [id, { cachedPlan, work }] of this.unflushed) {
      if ((only ?? id) !== id || !this.planStore.keepWork(id, work, report)) continue;
      this.cache.put(id, JSON.stringify({ ...cachedPlan, workStamp: this.planStore.workStamp(id) }));
      this.unflushed.delete(id);
    }
  }

  /** A log of work that has changed since may be damaged, and has to be saved again while the transcripts last. */
  private cached(id: string): CachedPlan | undefined {
    const cached = this.cache.get(id);
    return cached?.workStamp === this.planStore.workStamp(id) ? cached : undefined;
  }

  keepOnly(plans: readonly KnownPlan[]): void {
    const ids = new Set(plans.map(({ id }) => id));
    this.known = new Map([...this.known].filter(([id]) => ids.has(id)));
  }
}
