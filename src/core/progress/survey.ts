import { branchOf } from "../session/dealings";
import { type SessionSummary, summarize } from "../session/summary";
import { choicesOf } from "./choice";
import { type LeftNote, standingNotes } from "./notes";
import { derivePlans, type PlanSources } from "./plans";
import { sessionPulls, untrackedKeys } from "./pulls";
import type { PlanRecord } from "./record";
import type { TrackedPlan } from "./tracked";

/** For this long after a session ends, a pull request that is opened from its branch is found. */
const BRANCH_WATCH_MS = 86_400_000;

/** All that the files on disk say, as plain data. Sessions and plans are listed most recently active first. */
export interface Survey {
  sessions: SessionSummary[];
  plans: TrackedPlan[];
  notes: LeftNote[];
  /** The keys of what the user dismissed. */
  dismissed: string[];
  /** The keys of the pull requests that the user does not want listed. */
  untracked: string[];
  problems: string[];
  configDir: string;
  configDirExists: boolean;
  /** The folders whose sessions count, or null for all. */
  folders: string[] | null;
}

export function surveyOf(
  sources: PlanSources & { notes: readonly LeftNote[] },
): Pick<Survey, "sessions" | "plans" | "notes" | "dismissed" | "untracked"> & { records: PlanRecord[] } {
  const derived = derivePlans(sources);
  const planOf = new Map(
    derived.flatMap(({ plan, stints }) =>
      stints.filter(({ until }) => until === Number.POSITIVE_INFINITY).map(({ session }) => [session, plan] as const),
    ),
  );
  return {
    sessions: [...sources.sessions.values()]
      .map((session) => {
        const recent = session.registration !== null || sources.now - session.main.activeAt < BRANCH_WATCH_MS;
        const branch = recent ? branchOf(session, sources.remotesOf) : null;
        return summarize(session, planOf.get(session.id) ?? null, { ...sessionPulls(session, sources), branch });
      })
      .sort((a, b) => b.activeAt - a.activeAt),
    plans: derived.map(({ plan }) => plan),
    notes: standingNotes(sources.sessions, derived, sources.notes),
    dismissed: choicesOf(sources.choices, "dismiss").map(({ key }) => key),
    untracked: untrackedKeys(sources.choices),
    records: derived.map(({ record }) => record),
  };
}
