import { type DerivedPlan, derive, inputsOf, type KnownPlan, type PlanSources } from "../../core/progress/plans";
import type { PlanRecord, PlanWork } from "../../core/progress/record";
import { Cache, hashOf } from "../../sources/store/cache";
import type { Scope } from "./scope";

interface Derivation extends DerivedPlan {
  /** The folders whose remotes it asked for. */
  folders: string[];
  fingerprint: string;
}

const fingerprintOf = (known: KnownPlan, folders: readonly string[], sources: PlanSources): string =>
  hashOf(JSON.stringify([inputsOf(known, sources), folders.map(sources.remotesOf)]));

/** Derives a plan only when something that it depends on has changed, in this process or since an earlier one. */
export class Derivations {
  readonly cache: Cache<Derivation>;
  private known = new Map<string, Derivation>();
  private readonly passing = new Map<string, Derivation>();

  constructor({ configDirs, reader }: Scope) {
    this.cache = new Cache(configDirs[0], reader, "plans");
  }

  /** `keep` is given each new record. Without it, the result serves only until history has been read. */
  of(
    known: KnownPlan,
    sources: PlanSources,
    keep: ((record: PlanRecord, work: PlanWork[]) => void) | null,
  ): DerivedPlan {
    if (keep !== null) this.passing.clear();
    const before = this.passing.get(known.id) ?? this.known.get(known.id) ?? this.cache.get(known.id);
    if (before && before.fingerprint === fingerprintOf(known, before.folders, sources)) {
      if (!this.passing.has(known.id)) this.known.set(known.id, before);
      return before;
    }
    const asked = new Set<string>();
    const { plan, stints, record, work } = derive(known, {
      ...sources,
      remotesOf(cwd) {
        asked.add(cwd);
        return sources.remotesOf(cwd);
      },
    });
    const folders = [...asked];
    const fingerprint = fingerprintOf(keep ? { ...known, record } : known, folders, sources);
    const derivation = { plan, stints, folders, fingerprint };
    (keep ? this.known : this.passing).set(known.id, derivation);
    keep?.(record, work);
    if (keep) this.cache.put(known.id, JSON.stringify(derivation));
    return derivation;
  }

  keepOnly(plans: readonly KnownPlan[]): void {
    const ids = new Set(plans.map(({ id }) => id));
    this.known = new Map([...this.known].filter(([id]) => ids.has(id)));
  }
}
