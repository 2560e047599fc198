// Sorts the sessions into the groups of the Sessions view. No order depends on when an agent last wrote.

import { groupsOf } from "../../base/groups";
import { memoizeByObject } from "../../base/memoize";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import { type PullRef, pullKey } from "../../pulls/reference";
import { isOver, type Move, type PullState } from "../../pulls/state";
import { recipientOf, type Snapshot, stateOf } from "../../queue/snapshot";
import { answeredIn, isCertain, type Wait } from "../../queue/waits";
import { needIcon } from "../icons";
import { stallOf } from "../now";

export const GROUP_TITLES = {
  needsYou: "Needs you",
  mayNeedYou: "Probably needs you",
  unread: "Unread",
  working: "Working",
  idle: "Idle and ended",
} as const;

export type GroupName = keyof typeof GROUP_TITLES;

export interface SessionEntry {
  kind: "session";
  session: SessionSummary;
  plan: TrackedPlan | null;
  /** The most pressing of its waits. */
  wait: Wait | null;
  /** Its open pull requests: the most pressing, then any that fail, then the rest. */
  pulls: PullState[];
  /** How many review comments have yet to be sent to it. */
  comments: number;
}

/** A note, a blocked step or a pull request that has outlived its session. */
export interface WaitEntry {
  kind: "wait";
  wait: Wait;
  plan: TrackedPlan | null;
}

export type Entry = SessionEntry | WaitEntry;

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
  if (wait && isCertain(wait)) return "needsYou";
  if (wait && session.state !== "working") return "mayNeedYou";
  // Whether something waits on the user is never left out of date.
  if (selected?.session === session.id && selected.group !== "needsYou" && selected.group !== "mayNeedYou")
    return selected.group;
  if (session.unread) return "unread";
  return session.state === "working" || session.state === "waiting" ? "working" : "idle";
}

const sortedBy = (entries: SessionEntry[], rank: (session: SessionSummary) => number): SessionEntry[] =>
  entries.toSorted((a, b) => rank(a.session) - rank(b.session) || (a.session.id < b.session.id ? -1 : 1));

const startedAt = ({ registration }: SessionSummary): number => registration?.startedAt ?? 0;

const isStalled = ({ session }: SessionEntry): number => Number(stallOf(session) !== null);

const latestFirst = ({ turnEndedAt, promptedAt, registration }: SessionSummary): number =>
  -(turnEndedAt ?? promptedAt ?? registration?.startedAt ?? 0);

interface OwnedPull {
  state: PullState;
  session: SessionSummary;
}

const MOVES: Move[] = ["you", "agent", "others", "none"];

/** A pull request belongs to the session that opened it, else to one that has it, else to one on its plan. */
export function openPulls(listed: readonly SessionEntry[], snapshot: Snapshot): OwnedPull[] {
  const ties: ((entry: SessionEntry) => PullRef[])[] = [
    ({ plan }) => plan?.pulls.map(({ pull }) => pull) ?? [],
    ({ session }) => session.pulls,
    ({ session }) => session.pulls.filter((pull) => session.opened.some((own) => pullKey(own) === pullKey(pull))),
  ];
  const candidates = sortedBy(
    listed.filter(({ session, plan }) => session.pulls.length > 0 || plan?.pulls.length),
    (session) => session.promptedAt ?? 0,
  );
  const owners = new Map<string, OwnedPull>();
  for (const pullsOf of ties)
    for (const entry of candidates)
      for (const pull of pullsOf(entry))
        owners.set(pullKey(pull), { state: stateOf(snapshot, pull), session: entry.session });
  const rank = ({ seen }: PullState): number => MOVES.indexOf(seen?.need.move ?? "none");
  return [...owners.values()]
    .filter(({ state }) => !isOver(state))
    .sort(({ state: a }, { state: b }) => rank(a) - rank(b) || a.pull.number - b.pull.number);
}

const isFailing = ({ seen }: PullState): boolean => seen !== null && needIcon(seen.need.name).tone === "bad";

/** The pull request that a row waits for comes first, even if an earlier session on the plan opened it. */
function rowPulls(own: readonly PullState[], wait: Wait | null, snapshot: Snapshot): PullState[] {
  const first = wait?.kind === "pull" ? stateOf(snapshot, wait.pull) : own[0];
  if (first === undefined) return [];
  const others = own.filter(({ pull }) => pullKey(pull) !== pullKey(first.pull));
  return [first, ...others.sort((a, b) => Number(isFailing(b)) - Number(isFailing(a)))];
}

/** The session whose row and panel have a wait. Null when none is listed, and the wait has a row of its own. */
export const sessionWith = (wait: Wait, snapshot: Snapshot): string | null =>
  answeredIn(wait, snapshot) ?? snapshot.sessions.find(({ id }) => id === wait.session)?.id ?? null;

/** Empty groups are left out, and so is a hidden session unless it is certain to wait. */
export function sessionGroups(snapshot: Snapshot, selected: Selected | null = null): Group[] {
  const plans = new Map(snapshot.plans.map((plan) => [plan.id, plan]));
  const planOf = ({ plan }: Wait | SessionSummary): TrackedPlan | null => plans.get(plan ?? "") ?? null;
  const waits = new Map<string, Wait>();
  const needsYou: (Entry & { wait: Wait })[] = [];
  for (const wait of snapshot.waits) {
    const owner = sessionWith(wait, snapshot);
    if (owner === null) needsYou.push({ kind: "wait", wait, plan: planOf(wait) });
    else if (!waits.has(owner)) waits.set(owner, wait);
  }
  const recipients = snapshot.comments.map((comment) => recipientOf(comment, snapshot));
  const listed = snapshot.sessions
    .map(
      (session): SessionEntry => ({
        kind: "session",
        session,
        plan: planOf(session),
        wait: waits.get(session.id) ?? null,
        pulls: [],
        comments: recipients.filter((id) => id === session.id).length,
      }),
    )
    .filter(({ session, wait }) => !session.hidden || (wait && isCertain(wait)));
  const pullsBySession = new Map(
    groupsOf(openPulls(listed, snapshot), ({ session }) => session).map((own) => [own[0]?.session, own]),
  );
  for (const entry of listed) {
    entry.pulls = rowPulls(pullsBySession.get(entry.session)?.map(({ state }) => state) ?? [], entry.wait, snapshot);
    if (entry.wait && isCertain(entry.wait)) needsYou.push({ ...entry, wait: entry.wait });
  }
  const membersOf = (name: GroupName): SessionEntry[] => listed.filter((entry) => groupOf(entry, selected) === name);
  const restRank = ({ session }: SessionEntry): number => Number(session.state === "ended");
  const entries: Record<GroupName, Entry[]> = {
    needsYou: needsYou.sort(({ wait: a }, { wait: b }) => a.since - b.since || (a.key < b.key ? -1 : 1)),
    mayNeedYou: sortedBy(membersOf("mayNeedYou"), latestFirst),
    unread: sortedBy(membersOf("unread"), latestFirst),
    working: sortedBy(membersOf("working"), startedAt).sort((a, b) => isStalled(b) - isStalled(a)),
    idle: sortedBy(membersOf("idle"), latestFirst).sort((a, b) => restRank(a) - restRank(b)),
  };
  return (Object.keys(GROUP_TITLES) as GroupName[])
    .map((name) => ({ name, title: GROUP_TITLES[name], entries: entries[name] }))
    .filter((group) => group.entries.length > 0);
}

const plainGroups = memoizeByObject((snapshot: Snapshot) => sessionGroups(snapshot));

/** The rows of a group while none is selected. The list, its badge, the panel and the status bar all count these. */
export const entriesIn = (name: GroupName, snapshot: Snapshot): readonly Entry[] =>
  plainGroups(snapshot).find((group) => group.name === name)?.entries ?? [];
