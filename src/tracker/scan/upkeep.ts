// Removes from the store what has expired, and from the index what is about things that are gone.

import { sessionIds } from "../../agents/claude/projects";
import { DAY } from "../../core/base/time";
import { hasExpired } from "../../core/progress/retention";
import { discardPlan } from "../../store/store";
import { settledTime, tidyStore } from "../../store/tidy";
import type { PlanGraph } from "../graph/plans";
import type { Trails } from "../history/trails";

/** No window can tell which texts the others still need, so their titles go by age. */
const TITLES_KEPT_MS = 30 * DAY;

export function discardExpiredPlans({ sessions, records }: PlanGraph): void {
  const { graph, scope } = sessions.transcripts;
  const time = settledTime(records.store, graph.now());
  const expired = records.planSummaries.value.filter((plan) => hasExpired(plan, scope.keepFinishedDays, time));
  for (const { id } of expired) discardPlan(records.store, id, graph.report);
  if (expired.length > 0) graph.lookAt(records.folders);
}

export function tidy({ sessions, records }: PlanGraph, trails: Trails, isAfterForget: boolean): void {
  const { graph, index, scope } = sessions.transcripts;
  tidyStore(records.store, scope.configDirs[0], index, graph.now());
  graph.lookAt(records.folders);
  const sessionsKept = scope.configDirs.flatMap(sessionIds).filter((id) => !records.forgotten.value.has(id));
  const plansKept = records.planSummaries.value.map(({ id }) => id);
  trails.tidy(sessionsKept, settledTime(records.store, graph.now()));
  for (const shelf of ["headers", "digests", "verdicts"] as const) index.keepOnly(shelf, sessionsKept);
  index.keepOnly("plans", plansKept);
  // A forgotten plan's titles must not wait for their age.
  index.keepOnly("titles", [], isAfterForget ? undefined : TITLES_KEPT_MS);
  index.removeOtherFormats(isAfterForget);
}
