import { askIn } from "./ask";
import type { Call, Question } from "./events";
import type { JoinedSession } from "./joined";
import type { Registration } from "./registry";
import type { OpenCall, Session } from "./session";

/** Why a live session has stopped for the user. */
export type Stop = { key: string; since: number } & (
  | { kind: "question"; questions: Question[] }
  | { kind: "approval" }
  /** `tool` is null until the call has reached the transcript. */
  | { kind: "permission"; tool: string | null; target: string | null }
  | { kind: "error"; text: string }
  | { kind: "prose"; sentence: string }
);

type Agents = Pick<JoinedSession, "main" | "subagents">;

function targetOf(call: Call): string | null {
  if (call.kind === "run") return call.command;
  if (call.kind === "write" || call.kind === "edit") return call.path;
  return call.kind === "other" ? call.target : null;
}

/** Of one message's calls the dialog is for the first. Of several agents', it is for the latest. */
function callAtDialog({ main, subagents }: Agents, { activity, startedAt }: Registration): OpenCall | undefined {
  const candidate = ({ openCalls, startedCalls }: Session): OpenCall[] =>
    openCalls
      .filter(({ id, call }) => !startedCalls.includes(id) && call.kind !== "delegate")
      .filter(({ call }) => activity !== "question" || call.kind === "ask")
      .slice(0, 1);
  const ofThisProcess = subagents.flatMap(candidate).filter(({ at }) => at >= startedAt);
  return [...candidate(main), ...ofThisProcess].sort((a, b) => b.at - a.at)[0];
}

function dialog(agents: Agents, registration: Registration): Stop | null {
  const open = callAtDialog(agents, registration);
  // The registry may speak before the transcript does, so it alone identifies the incident.
  const since = registration.changedAt;
  const stamp = { key: `dialog ${registration.session} ${since}`, since };
  if (open?.call.kind === "ask") return { ...stamp, kind: "question", questions: open.call.questions };
  if (open?.call.kind === "present") return { ...stamp, kind: "approval" };
  if (registration.activity === "question")
    return agents.main.answeredAt > since ? null : { ...stamp, kind: "question", questions: [] };
  return { ...stamp, kind: "permission", tool: open?.tool ?? null, target: open ? targetOf(open.call) : null };
}

function afterTurn({ turn }: Session, { session, activity, driver }: Registration): Stop | null {
  if (turn.kind === "failed" && activity !== "busy")
    return { kind: "error", key: `error ${session} ${turn.at}`, since: turn.at, text: turn.text };
  // No person reads what a script's session replies.
  if (turn.kind !== "replied" || driver === "program" || (activity === "busy" && !turn.background)) return null;
  const sentence = askIn(turn.text, { background: activity === "busy" || activity === "background" });
  return sentence === null ? null : { kind: "prose", key: `prose ${session} ${turn.at}`, since: turn.at, sentence };
}

/** The transcript alone cannot tell a dialog from a running tool, and the registry alone cannot tell which dialog. */
export function stopOf(agents: Agents, registration: Registration): Stop | null {
  const { activity } = registration;
  if (activity === "permission" || activity === "question") return dialog(agents, registration);
  return activity === "starting" ? null : afterTurn(agents.main, registration);
}
