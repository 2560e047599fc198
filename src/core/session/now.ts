// What a live session is doing at this moment, as plain data.

import { lineExcerpt, maskSecrets } from "../base/secrets";
import { MINUTE } from "../base/time";
import { simpleCommandsIn } from "../shell";
import { lineOf, onlyLooks } from "../shell/commandKinds";
import type { Call, Run } from "./events";
import type { Registration } from "./registry";
import type { Transcripts } from "./session";
import type { Transcript } from "./transcript";
import type { TurnState } from "./turnState";

export const SILENT_AFTER_MS = 10 * MINUTE;
const TARGET_LIMIT = 200;

export interface Action {
  /** `background`: a command that outlasts the turn. */
  kind: "command" | "background" | "edit" | "read" | "tool";
  /** The command, the file's path or the tool's name. Secrets are masked. */
  target: string;
  since: number;
}

/** What the files say, whatever the time is. */
export interface Activity {
  /** Null while the model writes, and when nothing runs. */
  action: Action | null;
  /** How many subagents are at work. */
  subagents: number;
  wakeUp: { at: number; reason: string } | null;
  contextTokens: number | null;
  /** How many tokens the context can hold. Null unless the companion has said so. */
  contextWindow: number | null;
  /** The last sign of life, of the main agent or a subagent. */
  aliveAt: number;
  isSuspended: boolean;
}

export interface Now extends Activity {
  /** The session should be working, and has given no sign of life for ten minutes. */
  isSilent: boolean;
}

/** A script is named by its first command that does something, and not by a `cd` before that. */
function mainCommandOf({ command, shell }: Run): string {
  // Words lose their quotes, without which many secrets are not recognised.
  const main = simpleCommandsIn(maskSecrets(command), shell).find((one) => !onlyLooks(one));
  return lineExcerpt(main ? lineOf(main) : command, TARGET_LIMIT);
}

function actionOf(call: Call, tool: string, since: number): Action {
  if (call.kind === "run") return { kind: "command", target: mainCommandOf(call), since };
  if (call.kind === "edit" || call.kind === "write") return { kind: "edit", target: call.path, since };
  if (call.kind === "other" && call.targetIs === "file" && call.target)
    return { kind: "read", target: call.target, since };
  return { kind: "tool", target: (call.kind === "other" && call.shortName) || tool, since };
}

function currentAction(state: TurnState, { activity, startedAt, changedAt }: Registration): Action | null {
  if (activity === "background") {
    const last = state.backgroundTasks.findLast(({ call, at }) => call.kind === "run" && at >= startedAt);
    return last?.call.kind === "run" ? { kind: "background", target: mainCommandOf(last.call), since: last.at } : null;
  }
  const open = activity === "busy" && state.openCalls.find(({ call }) => call.kind !== "delegate");
  // A call that had to be allowed starts when the registry turns busy again.
  return open ? actionOf(open.call, open.tool, Math.max(open.at, changedAt)) : null;
}

/** The model's thinking is no event, but it does report the size of the context. */
const aliveAtOf = ({ header, state }: Transcript): number => Math.max(header.activeAt, state.context?.at ?? 0);

/** A subagent that was stopped never ends its turn, so one that fell silent long before the others is not counted. */
function runningSubagents({ main, subagents }: Transcripts, { startedAt }: Registration, aliveAt: number): number {
  const since = Math.max(startedAt, aliveAt - SILENT_AFTER_MS);
  const running = subagents.filter((agent) => agent.state.turn.kind === "running" && aliveAtOf(agent) >= since);
  // The main agent knows of a subagent before that has a transcript.
  const { openCalls, backgroundTasks } = main.state;
  const started = [...openCalls, ...backgroundTasks.filter(({ at }) => at >= since)];
  return Math.max(running.length, started.filter(({ call }) => call.kind === "delegate").length);
}

export function activityOf(transcripts: Transcripts, registration: Registration): Activity {
  const { main, subagents } = transcripts;
  const { wakeUp, context, contextWindow } = main.state;
  const aliveAt = Math.max(registration.changedAt, ...[main, ...subagents].map(aliveAtOf));
  const isAtRest = registration.activity === "idle" || registration.activity === "starting";
  return {
    action: currentAction(main.state, registration),
    subagents: isAtRest ? 0 : runningSubagents(transcripts, registration, aliveAt),
    // A wake-up ends with the process that scheduled it.
    wakeUp:
      wakeUp && wakeUp.scheduledAt >= registration.startedAt
        ? { at: wakeUp.at, reason: lineExcerpt(wakeUp.reason, TARGET_LIMIT) }
        : null,
    contextTokens: context?.tokens ?? null,
    // An earlier process may have had another model.
    contextWindow: contextWindow && contextWindow.at >= registration.startedAt ? contextWindow.tokens : null,
    aliveAt,
    isSuspended: registration.isSuspended ?? false,
  };
}

/** A command that outlasts its turn may be a server, which is meant to run on, so only a busy session can be silent. */
export function nowOf(activity: Activity, registration: Registration, time: number): Now {
  const isBusy = registration.activity === "busy";
  const wakeUp = activity.wakeUp && activity.wakeUp.at > time ? activity.wakeUp : null;
  return { ...activity, wakeUp, isSilent: isBusy && time - activity.aliveAt >= SILENT_AFTER_MS };
}
