import { unansweredAsk } from "./ask";
import { type DialogQueue, dialogsOf } from "./dialogs";
import type { JoinedSession } from "./joined";
import type { Registration } from "./registry";

/** Why a live session has stopped for the user. */
export type Stop = { key: string; since: number } & (
  | DialogQueue
  | { kind: "error"; text: string }
  | { kind: "prose"; sentence: string; turnStartedAt: number }
);

type Agents = Pick<JoinedSession, "main" | "subagents">;

/** The registry says `busy` for a new turn, and also for agents and teammates that outlast the old one. */
function isTurnOver({ main: { turn }, subagents }: Agents, { activity, changedAt }: Registration): boolean {
  if (turn.kind !== "replied" && turn.kind !== "failed") return false;
  if (activity !== "busy") return true;
  if (turn.kind === "replied" && !turn.over) return false;
  return turn.background || changedAt <= turn.at || subagents.some(({ activeAt }) => activeAt > turn.at);
}

function afterTurn(agents: Agents, registration: Registration): Stop | null {
  const { session, driver, startedAt } = registration;
  const { turn, earlierAsk } = agents.main;
  const isOver = isTurnOver(agents, registration);
  // An error from before this process was seen by whoever started it.
  if (isOver && turn.kind === "failed" && turn.at >= startedAt)
    return { kind: "error", key: `error ${session} ${turn.at}`, since: turn.at, text: turn.text };
  // No person reads what a script's session replies.
  if (driver === "program") return null;
  const ask = isOver ? unansweredAsk(agents.main) : earlierAsk;
  if (ask === null) return null;
  const { sentence, at, turnStartedAt } = ask;
  return { kind: "prose", key: `prose ${session} ${at}`, since: at, sentence, turnStartedAt };
}

/** The transcript alone cannot tell a dialog from a running tool, and the registry alone cannot tell which dialog. */
export function stopOf(agents: Agents, registration: Registration): Stop | null {
  const { session, activity, changedAt } = registration;
  if (activity === "starting") return null;
  if (activity !== "permission" && activity !== "question") return afterTurn(agents, registration);
  const dialogs = dialogsOf(agents, registration);
  // The registry may speak before the transcript does, so it alone identifies the first dialog of a queue.
  const key = `dialog ${session} ${changedAt} ${dialogs?.laterCall ?? ""}`.trimEnd();
  return dialogs && { ...dialogs, key, since: changedAt };
}
