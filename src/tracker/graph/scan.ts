// The graph's one output: all that the files on disk say.

import { existsSync } from "node:fs";
import type { ReadonlySignal } from "@preact/signals-core";
import { computed } from "@preact/signals-core";
import { lossesOf } from "../../agents/claude/lineCounts";
import type { Problem } from "../../core/base/problem";
import { choicesOf } from "../../core/progress/choice";
import { openNotes } from "../../core/progress/notes";
import { sessionPulls, trackingTimes, untrackedKeys } from "../../core/progress/pulls";
import type { SessionSummary } from "../../core/progress/summary";
import { currentPlans, summarize } from "../../core/progress/summary";
import type { Scan } from "../../core/queue/scan";
import type { Session } from "../../core/session/session";
import { sharedFilesOf } from "../../core/session/sharedFiles";
import { marksBySession, withMarks } from "../../core/view/sessions/marks";
import type { Scope } from "../scan/scope";
import { family, stable } from "./graph";
import type { PlanGraph } from "./plans";
import type { SessionNode } from "./sessions";
import type { VerdictGraph } from "./verdicts";

export type ScanOfFiles = Omit<Scan, "problems" | "reading"> & { losses: Problem[] };

export function scanSignal(plans: PlanGraph, verdicts: VerdictGraph, scope: Scope): ReadonlySignal<ScanOfFiles> {
  const { sessions, records } = plans;
  const { transcripts, repositories } = sessions;
  const { graph } = transcripts;

  const plansBySession = stable(() => currentPlans(plans.derived.value, (id) => sessions.listed.value.has(id)));
  const sharedFiles = stable(() =>
    sharedFilesOf(
      sessions.live.value.map(({ session, liveState }) => ({
        session: session.value,
        paths: liveState.value?.changedFiles ?? [],
      })),
    ),
  );
  const marks = computed(() => marksBySession(records.marks.value));
  const dismissed = stable(() => choicesOf(plans.choices.value, "dismiss").map(({ key }) => key));

  /** The sessions that one carries on, after "clear context" or a move to the background. */
  const earlierIds = (node: SessionNode): string[] => {
    const ids = new Set<string>();
    for (let next: SessionNode | undefined = node; next; ) {
      const { formerIds, header }: Session = next.session.value;
      for (const id of formerIds) ids.add(id);
      if (header.clearedFrom === null || ids.has(header.clearedFrom)) break;
      ids.add(header.clearedFrom);
      next = sessions.listed.value.get(header.clearedFrom);
    }
    return [...ids];
  };

  const summaryOf = family((id) => {
    const node = sessions.node(id);
    const plan = stable(() => plansBySession.value.get(id) ?? null);
    const shared = stable(() => sharedFiles.value.get(id) ?? []);
    return stable((): SessionSummary | null =>
      sessions.unlessFaulty(id, null, () => {
        graph.repeatEachRound();
        const verdictFacts = verdicts(id).value;
        const summary = summarize(node.session.value, {
          digest: node.digest.value,
          live: node.liveState.value,
          verdictFacts: typeof verdictFacts === "string" ? null : verdictFacts,
          dismissed: dismissed.value,
          plan: plan.value,
          pulls: sessionPulls([id, ...node.session.value.formerIds], node.pullActions.value, plans.choices.value),
          sharedFiles: shared.value,
          repositories,
          now: graph.now(),
        });
        return withMarks(summary, marks.value, graph.now(), earlierIds(node));
      }),
    );
  });

  const listed = (): SessionNode[] => [...sessions.listed.value.values()];
  const latestFirst = <T extends { activeAt: number }>(all: T[]): T[] => all.sort((a, b) => b.activeAt - a.activeAt);
  const summaries = stable(() => latestFirst(listed().flatMap(({ id }) => summaryOf(id).value ?? [])));
  const trackedPlans = stable(() => latestFirst(plans.derived.value.map(({ plan }) => plan)));
  const notes = stable(() =>
    openNotes(
      listed().map(({ session, digest }) => ({ ...session.value, digest: digest.value })),
      plans.derived.value,
      records.notes.value.filter(({ cwd }) => scope.elsewhere || transcripts.isInScope(cwd)),
    ),
  );
  const chosen = computed(() => ({
    dismissed: dismissed.value,
    untracked: untrackedKeys(plans.choices.value),
    trackedAt: trackingTimes(plans.choices.value),
  }));
  const configDirs = stable(() =>
    scope.configDirs.map((path) => {
      graph.dependOn(path);
      return { path, exists: existsSync(path) };
    }),
  );

  return stable(() => ({
    sessions: summaries.value,
    plans: trackedPlans.value,
    notes: notes.value,
    ...chosen.value,
    ticks: records.ticks.value,
    comments: records.comments.value,
    losses: lossesOf(listed().flatMap(({ digest }) => digest.value.lineCounts)),
    configDirs: configDirs.value,
    folders: transcripts.folders.value,
  }));
}
