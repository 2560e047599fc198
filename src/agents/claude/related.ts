// Claude Code spreads one session over several ids: a teammate in a pane has its own, and so has the job that a
// session becomes in the agent view.

import type { JoinedSession } from "../../core/session/joined";
import type { Session } from "../../core/session/session";
import type { LineCounts } from "./lineCounts";

export interface ClaudeSession extends JoinedSession {
  /** Of each of its transcripts. */
  lineCounts: LineCounts[];
  /** The ids of the teammates among its subagents. */
  teammateIds: readonly string[];
}

type Spawned = Session["teammates"][number];

export const isSameTeammate = (one: Spawned, other: Spawned | null): boolean =>
  one.team === other?.team && one.name === other.name;

/** Names may be used again, so the lead is the one that started such a teammate nearest in time. */
function leadOf(teammate: Spawned, leads: readonly ClaudeSession[]): ClaudeSession | undefined {
  const starts = leads.flatMap((lead) =>
    lead.main.teammates
      .filter((spawned) => isSameTeammate(spawned, teammate))
      .map(({ at }) => ({ lead, apart: Math.abs(at - teammate.at) })),
  );
  return starts.sort((a, b) => a.apart - b.apart)[0]?.lead;
}

function withTeammate(lead: ClaudeSession, teammate: ClaudeSession): ClaudeSession {
  return {
    ...lead,
    subagents: [...lead.subagents, teammate.main, ...teammate.subagents],
    teammateIds: [...lead.teammateIds, teammate.id],
    revision: `${lead.revision},${teammate.revision}`,
    lineCounts: [...lead.lineCounts, ...teammate.lineCounts],
  };
}

/** A job has no transcript until its first turn, and then one that starts with a copy of the conversation. */
function withEarlierPart(job: ClaudeSession, earlier: ClaudeSession): ClaudeSession {
  const main = job.main.activeAt > 0 ? job.main : earlier.main;
  return {
    ...job,
    main: { ...main, titles: { ...earlier.main.titles, ...job.main.titles } },
    subagents: [...earlier.subagents, ...job.subagents],
    formerIds: [...job.formerIds, ...earlier.formerIds, earlier.id],
    revision: `${job.revision},${earlier.revision}`,
    lineCounts: [...job.lineCounts, ...earlier.lineCounts],
  };
}

/** One session for each conversation. A part that has a process of its own, or whose other part is missing, stays apart. */
export function joinRelated(sessions: readonly ClaudeSession[]): ClaudeSession[] {
  const joined = new Map(sessions.map((session) => [session.id, session]));
  const merge = (id: string, into: string | null | undefined, combine: typeof withTeammate): void => {
    const [part, whole] = [joined.get(id), joined.get(into ?? "")];
    if (!part || !whole || part === whole) return;
    joined.set(whole.id, combine(whole, part));
    joined.delete(id);
  };
  const moved = sessions.filter(({ main, registration }) => main.continuedIn !== null && registration === null);
  for (const { id, main } of moved.sort((a, b) => a.main.activeAt - b.main.activeAt))
    merge(id, main.continuedIn, withEarlierPart);
  const leads = [...joined.values()].filter(({ main }) => main.teammates.length > 0);
  for (const { id, main, registration } of sessions)
    if (main.teammate && registration === null) merge(id, leadOf(main.teammate, leads)?.id, withTeammate);
  return [...joined.values()];
}
