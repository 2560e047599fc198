// Gathers the work that a plan's sessions and their subagents did while they were on it.

import type { JoinedSession } from "../session/joined";
import { dealingsOf } from "../session/pullActions";
import { PAUSES_KEPT, type Pause } from "../session/session";
import { replyOf } from "../work/logWork";
import type { Work } from "../work/work";
import { covers, type Stint } from "./history";
import type { PlanSources } from "./plans";
import type { PlanRecord, PlanWork } from "./record";

/** A subagent's words and tasks are about its own brief, not about the plan. */
const DELEGATED: readonly Work["kind"][] = ["edit", "command", "commit"];

function workIn(session: JoinedSession, { remotesOf }: PlanSources): Work[] {
  const { main, subagents, registration } = session;
  const isOver = main.turn.kind === "replied" && (main.turn.over || registration?.activity !== "busy");
  const created = dealingsOf(session, remotesOf).filter(({ kind }) => kind === "created");
  return [
    ...main.work,
    ...subagents.flatMap(({ work }) => work.filter(({ kind }) => DELEGATED.includes(kind))),
    ...created.map(({ pull, at }): Work => ({ kind: "pull", at, url: pull.url })),
    ...(isOver ? replyOf(main.turn) : []),
  ];
}

/** In order of time. The stored work speaks for what no transcript holds any longer. */
export function workOf(stints: readonly Stint[], plan: string, sources: PlanSources): PlanWork[] {
  const lived = stints.flatMap((stint) => {
    const session = sources.sessions.get(stint.session);
    const all = session ? workIn(session, sources) : [];
    return all.filter(({ at }) => covers(stint, at)).map((work) => ({ ...work, session: stint.session }));
  });
  const earliest = new Map(lived.toSorted((a, b) => b.at - a.at).map(({ session, at }) => [session, at]));
  const isLost = ({ session, at }: PlanWork): boolean => at < (earliest.get(session) ?? Number.POSITIVE_INFINITY);
  const all = [...sources.storedWork(plan).filter(isLost), ...lived].sort((a, b) => a.at - b.at);
  // A fork repeats its parent's work, with the same times.
  const keyOf = ({ at, kind }: PlanWork): string => `${at} ${kind}`;
  const firstToDo = new Map(all.toReversed().map((work) => [keyOf(work), work.session]));
  return all.filter((work) => firstToDo.get(keyOf(work)) === work.session);
}

export function pausesOf(stints: readonly Stint[], record: PlanRecord | undefined, sources: PlanSources): Pause[] {
  const lived = stints.flatMap(
    (stint) => sources.sessions.get(stint.session)?.main.pauses.filter(({ from }) => covers(stint, from)) ?? [],
  );
  const byStart = new Map([...(record?.pauses ?? []), ...lived].map((pause) => [pause.from, pause]));
  return [...byStart.values()].sort((a, b) => a.from - b.from).slice(-PAUSES_KEPT);
}
