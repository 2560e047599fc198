import type { Problem } from "./problem";
import { choicesOf } from "./progress/choice";
import { OPEN } from "./progress/history";
import { type HandoffNote, openNotes } from "./progress/notes";
import type { DerivedPlan } from "./progress/plans";
import { sessionPulls, trackingTimes, untrackedKeys } from "./progress/pulls";
import type { PlanSources } from "./progress/sources";
import type { TrackedPlan } from "./progress/tracked";
import { branchOf, worktreeOf } from "./session/pullActions";
import { sharedFilesOf } from "./session/sharedFiles";
import { type SessionSummary, summarize } from "./session/summary";
import { DAY } from "./time";

/** For this long after a session ends, a pull request that is opened from its branch is found. */
const BRANCH_WATCH_MS = DAY;

/** All that the files on disk say, as plain data. Sessions and plans are listed most recently active first. */
export interface Scan {
  sessions: SessionSummary[];
  plans: TrackedPlan[];
  notes: HandoffNote[];
  /** The keys of what the user dismissed. */
  dismissed: string[];
  /** The keys of the pull requests that the user does not want listed. */
  untracked: string[];
  /** By its key, when a pull request was last given to a session or a plan. */
  trackedAt: Record<string, number>;
  problems: Problem[];
  /** The first holds Waypoint's own files. */
  configDirs: { path: string; exists: boolean }[];
  /** The folders whose sessions count, or null for all. */
  folders: string[] | null;
  /** The percentage that has been read, during a long read. */
  reading: number | null;
}

export function scanOf(
  derived: readonly DerivedPlan[],
  sources: PlanSources & { notes: readonly HandoffNote[] },
  onFault: (session: string, error: unknown) => void,
): Pick<Scan, "sessions" | "plans" | "notes" | "dismissed" | "untracked" | "trackedAt"> {
  const planOf = new Map<string, TrackedPlan>();
  for (const { plan, spans } of derived) {
    for (const { session, until } of spans)
      if (until === OPEN && sources.sessions.has(session)) planOf.set(session, plan);
  }
  const sessionCounts = new Map<TrackedPlan, number>();
  for (const plan of planOf.values()) sessionCounts.set(plan, (sessionCounts.get(plan) ?? 0) + 1);
  const joined = [...sources.sessions.values()];
  const sharedFiles = sharedFilesOf(joined);
  const sessions = joined.flatMap((session) => {
    try {
      const recent = session.registration !== null || sources.now - session.main.activeAt < BRANCH_WATCH_MS;
      const branch = recent ? branchOf(session, sources.repositories) : null;
      const pulls = { ...sessionPulls(session, sources), branch };
      const plan = planOf.get(session.id);
      return summarize(
        session,
        plan ? { id: plan.id, title: plan.title, isShared: sessionCounts.get(plan) !== 1 } : null,
        pulls,
        worktreeOf(session, sources.repositories),
        sharedFiles.get(session.id) ?? [],
      );
    } catch (error) {
      onFault(session.id, error);
      return [];
    }
  });
  return {
    sessions: sessions.sort((a, b) => b.activeAt - a.activeAt),
    plans: derived.map(({ plan }) => plan).sort((a, b) => b.activeAt - a.activeAt),
    notes: openNotes(sources.sessions, derived, sources.notes),
    dismissed: choicesOf(sources.choices, "dismiss").map(({ key }) => key),
    untracked: untrackedKeys(sources.choices),
    trackedAt: trackingTimes(sources.choices),
  };
}
