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

  constructor({ configDirs, reader }: Scope) {
    this.cache = new Cache(configDirs[0], reader, "plans");
  }

  /** `keep` is given each new record. Without it, the result is passing and is not remembered. */
  of(
    known: KnownPlan,
    sources: PlanSources,
    keep: ((record: PlanRecord, work: PlanWork[]) => void) | null,
  ): DerivedPlan {
    const before = this.known.get(known.id) ?? this.cache.get(known.id);
    if (before && before.fingerprint === fingerprintOf(known, before.folders, sources)) {
      this.known.set(known.id, before);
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
    if (keep === null) return { plan, stints };
    keep(record, work);
    const folders = [...asked];
    const derivation = { plan, stints, folders, fingerprint: fingerprintOf({ ...known, record }, folders, sources) };
    this.known.set(known.id, derivation);
    this.cache.put(known.id, JSON.stringify(derivation));
    return derivation;
  }

  keepOnly(plans: readonly KnownPlan[]): void {
    const ids = new Set(plans.map(({ id }) => id));
    this.known = new Map([...this.known].filter(([id]) => ids.has(id)));
  }
}
