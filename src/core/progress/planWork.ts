// Gathers the work that a plan's sessions and their subagents did while they were on it.

import type { SessionLog } from "../session/session";
import type { Origin, SessionWork } from "../session/work";
import { justAfter, justBefore } from "../session/work";
import type { Pause } from "../session/workLog";
import { covers, OPEN, type PlanHistory, type SessionSpan } from "./history";
import type { PlanRecord } from "./record";
import type { PlanSources } from "./sources";

/** A plan file gets progress only from sessions that carry it out or were tied to it. A review gives none. */
export function workingSpans({ entries, spans }: PlanHistory, sources: PlanSources): SessionSpan[] {
  if (entries[0].event.kind !== "carriedOut") return spans;
  return spans.flatMap((span) => {
    const own = entries.filter(({ session }) => session === span.session).map(({ event }) => event);
    if (own.some(({ kind }) => kind === "tracked" || kind === "presented" || kind === "continued")) return span;
    const start = own.find(({ kind }) => kind === "carriedOut");
    if (start === undefined) return [];
    const isLast = span === spans.findLast(({ session }) => session === span.session);
    return [{ ...span, from: Math.max(span.from, start.at) }, ...(isLast ? turnEndAfter(span, sources) : [])];
  });
}

/** When a turn goes on to the next plan file, its closing reply still counts for the first, so that it can finish. */
function turnEndAfter({ session, until }: SessionSpan, sources: PlanSources): SessionSpan[] {
  const work = until === OPEN ? [] : (sources.log(session)?.work ?? []);
  const end = work.find(({ kind, at }) => at >= until && (kind === "prompt" || kind === "reply"));
  return end?.kind === "reply" ? [{ session, from: end.at, until: justAfter(end.at) }] : [];
}

type WorkInLog = Pick<SessionLog, "work" | "logged">;

/** A session's work with the pull requests that it opened, which only its repository's remotes can name. */
export function workIn(session: string, sources: PlanSources): WorkInLog | undefined {
  const log = sources.log(session);
  if (log === undefined) return undefined;
  const created = sources.session(session)?.pullActions.filter(({ kind }) => kind === "created") ?? [];
  return {
    ...log,
    work: [...log.work, ...created.map(({ pull, at }): SessionWork => ({ kind: "pull", at, url: pull.url, session }))],
  };
}

/** Tells an edit, a command or a commit from all others. An old record has its time in whole milliseconds. */
function deedKey(work: SessionWork): string | null {
  if (work.kind !== "edit" && work.kind !== "command" && work.kind !== "commit") return null;
  // Work that only git saw is restored from the session's git record, so the plan's copy never counts as lost.
  if (work.kind === "edit" ? work.blobs : work.kind === "commit" && work.pushed !== undefined) return null;
  return `${Math.floor(work.at)} ${work.kind === "edit" ? work.path : work.kind}`;
}

/** The stored work that no transcript holds any longer: a whole session's, or only a subagent's. */
function lostWork(
  stored: readonly SessionWork[],
  present: readonly SessionWork[],
  spans: readonly SessionSpan[],
): SessionWork[] {
  if (stored.length === 0) return [];
  const earliest = new Map(
    present.toSorted((a, b) => b.at - a.at).map(({ session, at }) => [session, Math.floor(justBefore(at))]),
  );
  const deeds = new Set([null, ...present.map(deedKey)]);
  return stored.filter(
    (work) =>
      work.at < (earliest.get(work.session) ?? Number.POSITIVE_INFINITY) ||
      (!deeds.has(deedKey(work)) && spans.some((span) => span.session === work.session && covers(span, work.at))),
  );
}

/** The work in some spans, in order of time. What was stored is never replaced by less. */
export function workOf(
  spans: readonly SessionSpan[],
  logOf: (session: string) => WorkInLog | undefined,
  stored: readonly SessionWork[],
): SessionWork[] {
  const inSpans = (part: keyof WorkInLog): SessionWork[] =>
    spans.flatMap((span) => logOf(span.session)?.[part].filter(({ at }) => covers(span, at)) ?? []);
  const present = inSpans("work");
  const all = [...lostWork(stored, inSpans("logged"), spans), ...present].sort((a, b) => a.at - b.at);
  if (new Set(all.map(({ session }) => session)).size < 2) return all;
  // Once its parent is gone, a fork repeats the work that was stored for the parent, with the same times.
  const keyOf = ({ at, kind }: SessionWork): string => `${at} ${kind}`;
  const firstToDo = new Map(all.toReversed().map((work) => [keyOf(work), work.session]));
  return all.filter((work) => firstToDo.get(keyOf(work)) === work.session);
}

/** A plan's work with all that its sessions went on to do, since a check that fails then no longer passes. */
export function withLaterWork(work: readonly SessionWork[], sources: PlanSources): SessionWork[] {
  const starts = new Map(work.toReversed().map(({ session, at }) => [session, at]));
  const spans = [...starts].map(([session, from]): SessionSpan => ({ session, from, until: OPEN }));
  return workOf(spans, (session) => sources.log(session), work);
}

export function pausesOf(spans: readonly SessionSpan[], record: PlanRecord | undefined, sources: PlanSources): Pause[] {
  const inTranscripts = spans.flatMap(
    (span) => sources.log(span.session)?.pauses.filter(({ from }) => covers(span, from)) ?? [],
  );
  const byStart = new Map([...(record?.pauses ?? []), ...inTranscripts].map((pause) => [pause.from, pause]));
  return [...byStart.values()].sort((a, b) => a.from - b.from);
}

/** Work is stored without its places in transcripts, which it is to outlive. */
export function forStore(work: SessionWork): SessionWork {
  const { origin: _, outputOrigin: __, ...stored }: SessionWork & { origin?: Origin; outputOrigin?: Origin } = work;
  return stored;
}
