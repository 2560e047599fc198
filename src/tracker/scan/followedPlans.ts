import type { Report } from "../../core/problem";
import { type DerivedPlan, type KnownPlan, knownPlans } from "../../core/progress/plans";
import type { PlanSources } from "../../core/progress/sources";
import { causeOf, ignore } from "../../system/errors";
import { stampOf } from "../../system/files";
import type { PlanCache, Saving } from "./planCache";
import type { PlanStore } from "./planStore";

export const LATEST_PLANS = 5;

/** What may have changed since the last scan. */
export interface Changes {
  /** Any plan may have. */
  everything: boolean;
  /** Which plans exist, or who works on them, may have. */
  history: boolean;
  sessions: ReadonlySet<string>;
  /** The ids of the plans whose file has. */
  files: ReadonlySet<string>;
}

interface Followed {
  known: KnownPlan;
  /** Of its file, just before it was derived. */
  stamp: string | null;
  /** Null if that failed. */
  derived: DerivedPlan | null;
}

const stampOfFile = ({ history: { path } }: KnownPlan): string | null => path && stampOf(path, ignore);

function isTouched(before: Followed, known: KnownPlan, changes: Changes): boolean {
  const hasChangedSession = ({ history }: KnownPlan): boolean =>
    history.spans.some(({ session }) => changes.sessions.has(session));
  return (
    changes.everything ||
    changes.files.has(known.id) ||
    before.derived === null ||
    before.known.history.superseded !== known.history.superseded ||
    hasChangedSession(before.known) ||
    hasChangedSession(known)
  );
}

/** A window's plans. It revisits only those that a change touches, so that an append reads no other plan's files. */
export class FollowedPlans {
  private plans = new Map<string, Followed>();

  constructor(
    private readonly cache: PlanCache,
    private readonly store: PlanStore,
  ) {}

  /** The ids of the plans whose file has changed, of all or of those at some paths. */
  withChangedFile(paths: ReadonlySet<string> | null): Set<string> {
    const changed = [...this.plans.values()].filter(
      ({ known, stamp }) => (paths?.has(known.history.path ?? "") ?? true) && stampOfFile(known) !== stamp,
    );
    return new Set(changed.map(({ known }) => known.id));
  }

  update(changes: Changes, sources: PlanSources, saving: Saving, report: Report): DerivedPlan[] {
    const follow = (known: KnownPlan): Followed => {
      // Unless all records have just been read, this or another window may have written a later one.
      const record = changes.everything ? known.record : (this.store.recordOf(known.id, report) ?? undefined);
      return this.derive({ ...known, record }, sources, saving, report);
    };
    if (changes.history) this.replay(changes, sources, saving, follow);
    else {
      for (const [id, before] of this.plans) {
        if (isTouched(before, before.known, changes)) this.plans.set(id, follow(before.known));
      }
    }
    return [...this.plans.values()].map(({ derived }) => derived).filter((derived) => derived !== null);
  }

  private replay(changes: Changes, sources: PlanSources, saving: Saving, follow: (known: KnownPlan) => Followed): void {
    const all = knownPlans(sources);
    if (changes.everything) this.cache.keepInMemory(all);
    // While history is still being read, only the latest plans and those of live sessions are worth the time.
    const isWanted = ({ history }: KnownPlan, index: number): boolean =>
      saving !== "nothing" ||
      index >= all.length - LATEST_PLANS ||
      history.spans.some(({ session }) => sources.sessions.get(session)?.registration);
    const followed = all.filter(isWanted).map((known): [string, Followed] => {
      const before = this.plans.get(known.id);
      return [known.id, before && !isTouched(before, known, changes) ? before : follow(known)];
    });
    this.plans = new Map(followed);
  }

  private derive(known: KnownPlan, sources: PlanSources, saving: Saving, report: Report): Followed {
    const stamp = stampOfFile(known);
    try {
      return { known, stamp, derived: this.cache.derive(known, sources, saving, report) };
    } catch (error) {
      report(`Plan ${known.id} is left out: ${causeOf(error)}.`, "unexpected");
      return { known, stamp, derived: null };
    }
  }
}
