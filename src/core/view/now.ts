// The words for what a session is doing now, which the list, the panel and the command line share.

import { baseName } from "../base/paths";
import { oneLine, plural } from "../base/text";
import { fromNow } from "../base/time";
import type { SessionSummary } from "../progress/summary";
import type { Action, Now } from "../session/now";
import { icon, SESSION_ICONS, STALL_ICONS } from "./icons";
import type { Icon, Tone } from "./viewModel";

interface NowWords {
  /** Such as `Editing` or `Silent`. The tone is this word's. */
  lead: string;
  tone: Tone;
  /** Plain words between the lead and the detail: the `in` of `Silent in bun verify`. */
  joiner: string | null;
  detail: string | null;
  /** The detail is a command. */
  isCode: boolean;
  icon: Icon;
  /** The lead, the joiner and the detail as one line. */
  text: string;
  /** Since when this holds. Null for a wake-up, which names its own time. */
  since: number | null;
  /** Such as `2 subagents`. Null where the text says so already. */
  subagents: string | null;
  /** Such as `166k tokens`, or `166k tokens (17%)` where the window is known. */
  tokens: string | null;
}

type Phrase = Pick<NowWords, "lead" | "icon" | "since"> & Partial<Pick<NowWords, "joiner" | "detail" | "isCode">>;
type Subject = Pick<SessionSummary, "state" | "now">;

const VERBS: Record<Action["kind"], string> = {
  command: "Running",
  background: "In the background",
  edit: "Editing",
  read: "Reading",
  tool: "Using",
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/** A silent or suspended session makes no progress, whatever its state says. */
export const stallOf = ({ now }: Pick<SessionSummary, "now">): "suspended" | "silent" | null =>
  now?.isSuspended ? "suspended" : now?.isSilent ? "silent" : null;

function targetOf({ kind, target }: Action): Pick<NowWords, "detail" | "isCode"> {
  if (kind === "command" || kind === "background") return { detail: target, isCode: true };
  return { detail: oneLine(kind === "tool" ? target : baseName(target)), isCode: false };
}

function phraseOf(now: Now, isWorking: boolean, time: number): Phrase | null {
  const { action, subagents, wakeUp, aliveAt } = now;
  if (now.isSuspended) return { lead: "Suspended", icon: STALL_ICONS.suspended, since: aliveAt };
  if (!isWorking) return null;
  if (now.isSilent) {
    const where = action && { joiner: "in", ...targetOf(action) };
    return { lead: "Silent", icon: STALL_ICONS.silent, since: aliveAt, ...where };
  }
  const { working } = SESSION_ICONS;
  if (action && !(wakeUp && action.kind === "background"))
    return { lead: VERBS[action.kind], icon: working, since: action.since, ...targetOf(action) };
  if (subagents > 0) return { lead: plural(subagents, "subagent"), icon: working, since: aliveAt };
  if (wakeUp === null) return { lead: "Working", icon: working, since: aliveAt };
  const detail = wakeUp.reason ? { joiner: "·", detail: wakeUp.reason } : {};
  return {
    lead: `Wakes ${fromNow(wakeUp.at - time)}`,
    icon: icon("clock", "muted", "scheduled"),
    since: null,
    ...detail,
  };
}

function tokensText(count: number, window: number | null): string {
  const tokens = count < 1000 ? plural(count, "token") : `${COMPACT.format(count).replace("K", "k")} tokens`;
  return window === null ? tokens : `${tokens} (${Math.round((100 * count) / window)}%)`;
}

/** `now` in the JSON of a live session. */
export interface NowJson {
  action: { kind: Action["kind"]; target: string; since: string } | null;
  subagents: number;
  wakeUp: { at: string; reason: string } | null;
  contextTokens: number | null;
  contextWindow: number | null;
  aliveAt: string;
  silent: boolean;
  suspended: boolean;
}

const iso = (time: number): string => new Date(time).toISOString();

export const nowJson = (now: Now | null): NowJson | null =>
  now && {
    action: now.action && { ...now.action, since: iso(now.action.since) },
    subagents: now.subagents,
    wakeUp: now.wakeUp && { ...now.wakeUp, at: iso(now.wakeUp.at) },
    contextTokens: now.contextTokens,
    contextWindow: now.contextWindow,
    aliveAt: iso(now.aliveAt),
    silent: now.isSilent,
    suspended: now.isSuspended,
  };

/** Null unless the session works or is suspended. */
export function nowWords(session: Subject, time: number): NowWords | null {
  const { now, state } = session;
  const phrase = now && phraseOf(now, state === "working", time);
  if (!now || !phrase) return null;
  const { lead, joiner = null, detail = null, isCode = false } = phrase;
  const subagents = now.subagents > 0 && !stallOf(session) ? plural(now.subagents, "subagent") : null;
  return {
    ...phrase,
    tone: stallOf(session) ? "attention" : "muted",
    joiner,
    detail,
    isCode,
    text: [lead, joiner, detail].filter(Boolean).join(" "),
    subagents: subagents === lead ? null : subagents,
    tokens: now.contextTokens ? tokensText(now.contextTokens, now.contextWindow) : null,
  };
}
