// Sorts the sessions into the groups of the Sessions view. No order depends on when an agent last wrote.

import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import { type PullRef, pullKey } from "../../pulls/reference";
import { isOver, type PullState } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { answeredIn, isCertain, type Wait } from "../../queue/waits";

export const GROUP_TITLES = {
  needsYou: "Needs you",
  unread: "Unread",
  working: "Working",
  idle: "Idle and ended",
  pulls: "Pull requests",
} as const;

export type GroupName = keyof typeof GROUP_TITLES;

export interface SessionEntry {
  kind: "session";
  session: SessionSummary;
  plan: TrackedPlan | null;
  /** The most pressing of its waits. */
  wait: Wait | null;
}

export type Entry =
  | SessionEntry
  /** A note or a blocked step that has outlived its session. */
  | { kind: "wait"; wait: Wait; plan: TrackedPlan | null }
  | { kind: "pull"; state: PullState; session: SessionSummary };

export interface Group {
  name: GroupName;
  title: string;
  entries: Entry[];
}

/** The selected session, and the group that it was selected in. */
export interface Selected {
  session: string;
  group: GroupName;
}

function groupOf({ session, wait }: SessionEntry, selected: Selected | null): GroupName {
  if (wait) return "needsYou";
  // Whether something waits on the user is never left out of date.
  if (selected?.session === session.id && selected.group !== "needsYou") return selected.group;
  if (session.unread) return "unread";
  return session.state === "working" || session.state === "waiting" ? "working" : "idle";
}

const sortedBy = (entries: SessionEntry[], rank: (session: SessionSummary) => number): SessionEntry[] =>
  entries.toSorted((a, b) => rank(a.session) - rank(b.session) || (a.session.id < b.session.id ? -1 : 1));

const startedAt = ({ registration }: SessionSummary): number => registration?.startedAt ?? 0;

const latestFirst = ({ turnEndedAt, promptedAt, registration }: SessionSummary): number =>
  -(turnEndedAt ?? promptedAt ?? registration?.startedAt ?? 0);

/** Each under the session that opened it, else one that has it, else one on its plan. The user's moves come first. */
function pullEntries(listed: readonly SessionEntry[], snapshot: Snapshot): Entry[] {
  const ties: ((entry: SessionEntry) => PullRef[])[] = [
    ({ plan }) => plan?.pulls.map(({ pull }) => pull) ?? [],
    ({ session }) => session.pulls,
    ({ session }) => session.pulls.filter((pull) => session.opened.some((own) => pullKey(own) === pullKey(pull))),
  ];
  const candidates = sortedBy(
    listed.filter(({ session, plan }) => session.pulls.length > 0 || plan?.pulls.length),
    (session) => session.promptedAt ?? 0,
  );
  const owners = new Map<string, { state: PullState; session: SessionSummary }>();
  for (const pullsOf of ties)
    for (const entry of candidates)
      for (const pull of pullsOf(entry))
        owners.set(pullKey(pull), { state: stateOf(snapshot, pull), session: entry.session });
  const isYours = ({ seen }: PullState): number => Number(seen?.need.move === "you");
  return [...owners.values()]
    .filter(({ state }) => !isOver(state))
    .sort(({ state: a }, { state: b }) => isYours(b) - isYours(a) || a.pull.number - b.pull.number)
    .map((owner) => ({ kind: "pull", ...owner }));
}

/** Empty groups are left out, and so is a hidden session unless it is certain to wait. */
export function sessionGroups(snapshot: Snapshot, selected: Selected | null = null): Group[] {
  const plans = new Map(snapshot.plans.map((plan) => [plan.id, plan]));
  const planOf = ({ plan }: Wait | SessionSummary): TrackedPlan | null => plans.get(plan ?? "") ?? null;
  const ids = new Set(snapshot.sessions.map(({ id }) => id));
  const waits = new Map<string, Wait>();
  const needsYou: (Entry & { wait: Wait })[] = [];
  for (const wait of snapshot.waits.filter(({ kind }) => kind !== "pull")) {
    const owner = answeredIn(wait, snapshot) ?? wait.session;
    if (owner === null || !ids.has(owner)) needsYou.push({ kind: "wait", wait, plan: planOf(wait) });
    else if (!waits.has(owner)) waits.set(owner, wait);
  }
  const listed = snapshot.sessions
    .map(
      (session): SessionEntry => ({
        kind: "session",
        session,
        plan: planOf(session),
        wait: waits.get(session.id) ?? null,
      }),
    )
    .filter(({ session, wait }) => !session.hidden || (wait && isCertain(wait)));
  for (const entry of listed) if (entry.wait) needsYou.push({ ...entry, wait: entry.wait });
  const membersOf = (name: GroupName): SessionEntry[] => listed.filter((entry) => groupOf(entry, selected) === name);
  const hasEnded = ({ session }: SessionEntry): number => Number(session.state === "ended");
  const entries: Record<GroupName, Entry[]> = {
    needsYou: needsYou.sort(({ wait: a }, { wait: b }) => a.since - b.since || (a.key < b.key ? -1 : 1)),
    unread: sortedBy(membersOf("unread"), latestFirst),
    working: sortedBy(membersOf("working"), startedAt),
    idle: sortedBy(membersOf("idle"), latestFirst).sort((a, b) => hasEnded(a) - hasEnded(b)),
    pulls: pullEntries(listed, snapshot),
  };
  return (Object.keys(GROUP_TITLES) as GroupName[])
    .map((name) => ({ name, title: GROUP_TITLES[name], entries: entries[name] }))
    .filter((group) => group.entries.length > 0);
}
