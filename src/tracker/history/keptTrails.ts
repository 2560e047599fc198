// Where trails are kept: all of them in the index, and those of sessions that committed in the store as well.

import { masked } from "../../core/base/secrets";
import { type KeptTrail, shortened, type Trail } from "../../core/history/trail";
import type { Index } from "../../store/cache";
import type { Store } from "../../store/store";
import { ignore } from "../../system/errors";
import { stampOf } from "../../system/files";

/** All that stays in memory of a trail. */
export type TrailLabel = Omit<Trail, "branches" | "plans" | "planTexts" | "turns"> & Omit<KeptTrail, "trail">;

function labelOf({ trail: { session, title, cwd, repository, from, to }, revision, depth }: KeptTrail): TrailLabel {
  return { session, title, cwd, repository, from, to, revision, depth };
}

export class KeptTrails {
  /** By session. Null if the index has none. */
  private readonly labels = new Map<string, TrailLabel | null>();
  /** By the path of the record. */
  private readonly storedLabels = new Map<string, { stamp: string; label: TrailLabel | null }>();

  constructor(
    private readonly index: Index,
    private readonly store: Store["trails"],
  ) {}

  label(session: string): TrailLabel | null {
    if (!this.labels.has(session)) this.labels.set(session, this.index.get("trailLabels", session) ?? null);
    return this.labels.get(session) ?? null;
  }

  /** The labels of the store's trails, but for those of some sessions. */
  storedBeside(sessions: readonly string[]): TrailLabel[] {
    const paths = new Set(this.store.paths(ignore));
    if (paths.size > 0) for (const session of sessions) paths.delete(this.store.pathOf(session));
    return [...paths].flatMap((path) => {
      const stamp = stampOf(path, ignore) ?? "";
      if (this.storedLabels.get(path)?.stamp !== stamp) {
        const label = this.index.remember("storedTrailLabels", path, stamp, () => {
          const kept = this.store.at(path, ignore);
          return kept && labelOf(kept);
        });
        this.storedLabels.set(path, { stamp, label });
      }
      return this.storedLabels.get(path)?.label ?? [];
    });
  }

  /** A trail that turns out to be damaged loses its label, so that it is made again. */
  indexed(session: string): KeptTrail | null {
    const kept = this.index.get<KeptTrail>("trails", session) ?? null;
    this.labels.set(session, kept && labelOf(kept));
    return kept;
  }

  stored(session: string): KeptTrail | null {
    return this.store.at(this.store.pathOf(session), ignore);
  }

  /** Gives the trail masked. One that the store has refused stays out of the index, so that a later start stores it. */
  keep(kept: KeptTrail, isLasting: boolean): KeptTrail {
    const { session } = kept.trail;
    this.labels.set(session, labelOf(kept));
    if (isLasting) {
      this.store.stage(session, { ...kept, trail: shortened(kept.trail) });
      this.store.flush(ignore);
      if (this.store.isStaged(session)) return masked(kept);
    }
    const indexed = this.index.put("trails", session, "", kept);
    this.labels.set(session, this.index.put("trailLabels", session, "", labelOf(kept)));
    return indexed;
  }

  /** Drops from the index what is not about these sessions or a record of the store. */
  keepOnly(sessions: readonly string[]): void {
    this.index.keepOnly("trails", sessions);
    this.index.keepOnly("trailLabels", sessions);
    this.index.keepOnly("storedTrailLabels", this.store.paths(ignore));
  }
}
