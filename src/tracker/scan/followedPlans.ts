import { isDeepStrictEqual } from "node:util";
import { pathKey } from "../../core/paths";
import type { Report } from "../../core/problem";
import { type DerivedPlan, entriesOf, type KnownPlan, knownPlans } from "../../core/progress/plans";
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
  /** A session has edited a Markdown file, which seldom changes more than a plan's text. */
  edits: boolean;
  sessions: ReadonlySet<string>;
  /** The ids of the plans whose file has. */
  files: ReadonlySet<string>;
}

interface Followed {
  known: KnownPlan;
  pathKey: string | null;
  /** Of its file, just before it was derived. */
  stamp: string | null;
  /** Null if that failed. */
  derived: DerivedPlan | null;
}

const stampOfFile = ({ history: { path } }: KnownPlan): string | null => path && stampOf(path, ignore);

const hasChangedSession = ({ history }: KnownPlan, changes: Changes): boolean =>
  history.spans.some(({ session }) => changes.sessions.has(session));

const withoutTexts = ({ history: { latest: _, texts: __, ...rest } }: KnownPlan): unknown => rest;

function isTouched(before: Followed, known: KnownPlan, changes: Changes): boolean {
  return (
    changes.everything ||
    changes.files.has(known.id) ||
    before.derived === null ||
    before.known.history.superseded !== known.history.superseded ||
    hasChangedSession(before.known, changes) ||
    hasChangedSession(known, changes)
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

  get(id: string): DerivedPlan | null {
    return this.plans.get(id)?.derived ?? null;
  }

  update(changes: Changes, sources: PlanSources, saving: Saving, report: Report): DerivedPlan[] {
    const follow = (known: KnownPlan): Followed => {
      // Unless all records have just been read, this or another window may have written a later one.
      const record = changes.everything ? known.record : (this.store.recordOf(known.id, report) ?? undefined);
      return this.derive({ ...known, record }, sources, saving, report);
    };
    // A tracked file may now hold its next plan.
    const isTracked = (id: string): boolean => this.get(id)?.plan.byHand === true;
    const replayed =
      changes.history || [...changes.files].some(isTracked) ? null : this.replayEdits(changes, sources, report);
    if (replayed === null) this.replay(changes, sources, saving, follow);
    else {
      for (const before of this.plans.values()) {
        const { id } = before.known;
        if (!isTouched(before, before.known, changes)) continue;
        const known = hasChangedSession(before.known, changes) ? replayed.get(id) : undefined;
        this.plans.set(id, follow(known ?? before.known));
      }
    }
    return [...this.plans.values()].map(({ derived }) => derived).filter((derived) => derived !== null);
  }

  /** Replays only the plans that the edits can reach. Null if more than their texts changed, which may reach others. */
  private replayEdits(changes: Changes, sources: PlanSources, report: Report): Map<string, KnownPlan> | null {
    if (!changes.edits) return new Map();
    const editors = [...changes.sessions].flatMap((id) => sources.sessions.get(id) ?? []);
    const paths = new Set<string | null>(
      editors.flatMap(entriesOf).flatMap(({ event }) => (event.kind === "edited" ? pathKey(event.path) : [])),
    );
    const reached = [...this.plans.values()]
      .filter(({ known, pathKey }) => paths.has(pathKey) || hasChangedSession(known, changes))
      .map(({ known }) => known);
    const ids = new Set([
      ...changes.sessions,
      ...reached.flatMap(({ history }) => history.spans.map(({ session }) => session)),
    ]);
    const plans = knownPlans({
      ...sources,
      sessions: new Map([...sources.sessions].filter(([id]) => ids.has(id))),
      records: () => reached.flatMap(({ id }) => this.store.recordOf(id, report) ?? []),
    });
    const replayed = new Map(plans.map((known) => [known.id, known]));
    const isAsBefore = (before: KnownPlan): boolean => {
      const known = replayed.get(before.id);
      return known !== undefined && isDeepStrictEqual(withoutTexts(known), withoutTexts(before));
    };
    return reached.every(isAsBefore) && plans.every(({ id }) => this.plans.has(id)) ? replayed : null;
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
    const { path } = known.history;
    const file = { pathKey: path && pathKey(path), stamp: stampOfFile(known) };
    try {
      return { known, ...file, derived: this.cache.derive(known, sources, saving, report) };
    } catch (error) {
      report(`Plan ${known.id} is left out: ${causeOf(error)}.`, "unexpected");
      return { known, ...file, derived: null };
    }
  }
}
