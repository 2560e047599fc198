import { type SessionSummary, summarize } from "../session/summary";
import { choicesOf } from "./choice";
import { type LeftNote, standingNotes } from "./notes";
import { derivePlans, type PlanSources } from "./plans";
import type { PlanRecord } from "./record";
import type { TrackedPlan } from "./tracked";

/** All that the files on disk say, as plain data. Sessions and plans are listed most recently active first. */
export interface Survey {
  sessions: SessionSummary[];
  plans: TrackedPlan[];
  notes: LeftNote[];
  /** The keys of what the user dismissed. */
  dismissed: string[];
  problems: string[];
  configDir: string;
  configDirExists: boolean;
  /** The folders whose sessions count, or null for all. */
  folders: string[] | null;
}

export function surveyOf(
  sources: PlanSources & { notes: readonly LeftNote[] },
): Pick<Survey, "sessions" | "plans" | "notes" | "dismissed"> & { records: PlanRecord[] } {
  const derived = derivePlans(sources);
  const planOf = new Map(
    derived.flatMap(({ plan, stints }) =>
      stints.filter(({ until }) => until === Number.POSITIVE_INFINITY).map(({ session }) => [session, plan] as const),
    ),
  );
  return {
    sessions: [...sources.sessions.values()]
      .map((session) => summarize(session, planOf.get(session.id) ?? null))
      .sort((a, b) => b.activeAt - a.activeAt),
    plans: derived.map(({ plan }) => plan),
    notes: standingNotes(sources.sessions, derived, sources.notes),
    dismissed: choicesOf(sources.choices, "dismiss").map(({ key }) => key),
    records: derived.map(({ record }) => record),
  };
}
