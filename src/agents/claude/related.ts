// Tells which transcripts belong together. Claude Code spreads one session over several ids: a teammate in a pane has
// its own, and so has the job that a session becomes in the agent view. A fork starts with a copy of another session.

import { groupsOf } from "../../core/base/groups";
import type { Teammate } from "../../core/session/events";
import type { Header, TimedTeammate } from "../../core/session/header";

/** What ties one transcript to others. */
export interface Ties extends Pick<Header, "teammate" | "teammates" | "continuedIn" | "firstUuid" | "forkedFrom"> {
  id: string;
  isLive: boolean;
  /** When the file was made. */
  createdAt: number;
}

/** The transcripts of one session, beside its own. */
export interface Relatives {
  /** The ids that the session had before it moved to the background, the latest first. */
  formerIds: string[];
  teammateIds: string[];
  /** The sessions whose history it has copied. */
  parentIds: string[];
}

const isSameTeammate = (one: Teammate, other: Teammate | null): boolean =>
  one.team === other?.team && one.name === other.name;

/** Names may be used again, so the lead is the one that started such a teammate nearest in time. */
function leadOf(teammate: TimedTeammate, leads: readonly Ties[]): string | undefined {
  const starts = leads.flatMap(({ id, teammates }) =>
    teammates
      .filter((spawned) => isSameTeammate(spawned, teammate))
      .map(({ at }) => ({ id, apart: Math.abs(at - teammate.at) })),
  );
  return starts.sort((a, b) => a.apart - b.apart)[0]?.id;
}

/** The parent is the session that Claude Code names. Without that, every older file with the same start is one. */
function parentsOf(fork: Ties, family: readonly Ties[]): string[] {
  if (family.some(({ id }) => id === fork.forkedFrom && id !== fork.id)) return [fork.forkedFrom ?? ""];
  const isOlder = ({ id, createdAt }: Ties): boolean =>
    createdAt === fork.createdAt ? id < fork.id : createdAt < fork.createdAt;
  return family.filter((other) => isOlder(other) && other.forkedFrom !== fork.id).map(({ id }) => id);
}

/** The sessions by id. A part that has a process of its own, or whose other part is missing, is a session too. */
export function relate(transcripts: readonly Ties[]): Map<string, Relatives> {
  const sessions = new Map<string, Relatives>(
    transcripts.map(({ id }) => [id, { formerIds: [], teammateIds: [], parentIds: [] }]),
  );
  const mergedInto = new Map<string, string>();
  const wholeOf = (id: string): string => (mergedInto.has(id) ? wholeOf(mergedInto.get(id) ?? "") : id);
  const merge = (id: string, into: string | null | undefined, role: "formerIds" | "teammateIds"): void => {
    const [part, whole] = [sessions.get(id), sessions.get(wholeOf(into ?? ""))];
    if (!part || !whole || part === whole) return;
    whole[role].push(id, ...part.formerIds);
    whole.teammateIds.push(...part.teammateIds);
    mergedInto.set(id, wholeOf(into ?? ""));
    sessions.delete(id);
  };

  const ended = transcripts.filter(({ isLive }) => !isLive);
  for (const { id, continuedIn } of ended) merge(id, continuedIn, "formerIds");
  const leads = transcripts.filter(({ teammates }) => teammates.length > 0);
  for (const { id, teammate } of ended) if (teammate) merge(id, leadOf(teammate, leads), "teammateIds");

  const begun = transcripts.filter(({ id, firstUuid }) => firstUuid !== null && sessions.has(id));
  for (const family of groupsOf(begun, ({ firstUuid }) => firstUuid))
    for (const fork of family) sessions.get(fork.id)?.parentIds.push(...parentsOf(fork, family));
  return sessions;
}
