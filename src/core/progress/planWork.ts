// Gathers the work that a plan's sessions and their subagents did while they were on it.

import type { JoinedSession } from "../session/joined";
import { pullActionsOf } from "../session/pullActions";
import { PAUSES_KEPT, type Pause } from "../session/session";
import { replyOf } from "../work/logWork";
import type { Work } from "../work/work";
import { covers, type PlanHistory, type SessionSpan } from "./history";
import type { PlanRecord, PlanWork } from "./record";
import type { PlanSources } from "./sources";

/** A subagent's words and tasks are about its own brief, not about the plan. */
const DELEGATED: readonly Work["kind"][] = ["edit", "command", "commit"];

type WorkSources = Pick<PlanSources, "sessions" | "storedWork" | "repositories">;

function workIn(session: JoinedSession, { repositories }: WorkSources): Work[] {
  const { main, subagents, registration } = session;
  const isOver = main.turn.kind === "replied" && (main.turn.over || registration?.activity !== "busy");
  const created = pullActionsOf(session, repositories).filter(({ kind }) => kind === "created");
  return [
    ...main.work,
    ...subagents.flatMap(({ work }) => work.filter(({ kind }) => DELEGATED.includes(kind))),
    ...created.map(({ pull, at }): Work => ({ kind: "pull", at, url: pull.url })),
    ...(isOver ? replyOf(main) : []),
  ];
}

/** Of the sessions on a plan file, only those that carry it out or were tied to it give progress: a review gives none. */
export function workingSpans({ entries, spans }: PlanHistory): SessionSpan[] {
  if (entries[0].event.kind !== "carriedOut") return spans;
  return spans.flatMap((span) => {
    const own = entries.filter(({ session }) => session === span.session).map(({ event }) => event);
    if (own.some(({ kind }) => kind === "tracked" || kind === "presented" || kind === "continued")) return span;
    const start = own.find(({ kind }) => kind === "carriedOut");
    return start ? { ...span, from: Math.max(span.from, start.at) } : [];
  });
}

/** In order of time. The stored work speaks for what no transcript holds any longer. */
export function workOf(spans: readonly SessionSpan[], plan: string, sources: WorkSources): PlanWork[] {
  const inTranscripts = spans.flatMap((span) => {
    const session = sources.sessions.get(span.session);
    const all = session ? workIn(session, sources) : [];
    return all.filter(({ at }) => covers(span, at)).map((work) => ({ ...work, session: span.session }));
  });
  const earliest = new Map(inTranscripts.toSorted((a, b) => b.at - a.at).map(({ session, at }) => [session, at]));
  // In whole milliseconds, which is all that an older record has.
  const isLost = ({ session, at }: PlanWork): boolean =>
    at < Math.floor(earliest.get(session) ?? Number.POSITIVE_INFINITY);
  const all = [...sources.storedWork(plan).filter(isLost), ...inTranscripts].sort((a, b) => a.at - b.at);
  // A fork repeats its parent's work, with the same times.
  const keyOf = ({ at, kind }: PlanWork): string => `${at} ${kind}`;
  const firstToDo = new Map(all.toReversed().map((work) => [keyOf(work), work.session]));
  return all.filter((work) => firstToDo.get(keyOf(work)) === work.session);
}

export function pausesOf(spans: readonly SessionSpan[], record: PlanRecord | undefined, sources: PlanSources): Pause[] {
  const inTranscripts = spans.flatMap(
    (span) => sources.sessions.get(span.session)?.main.pauses.filter(({ from }) => covers(span, from)) ?? [],
  );
  const byStart = new Map([...(record?.pauses ?? []), ...inTranscripts].map((pause) => [pause.from, pause]));
  return [...byStart.values()].sort((a, b) => a.from - b.from).slice(-PAUSES_KEPT);
}
