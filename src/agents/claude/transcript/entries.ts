// Reads the entries of Claude Code's transcripts into events.

import { contentText, type Fields, fields, list, text } from "../../../core/base/fields";
import { isMarkdown } from "../../../core/base/paths";
import { isOlder } from "../../../core/base/version";
import type { Entry, Place, SessionEvent } from "../../../core/session/events";
import { readFileText } from "./fileResults";
import { promptEvents, queuedPromptEvents } from "./prompts";
import { readCall, readResult } from "./toolCalls";

const RECAP_FOOTER = "(disable recaps in /config)";
const LEAD = "team-lead";
/** The first Claude Code that writes `call-started`. */
const REPORTS_STARTS_SINCE = "2.1.358";

function userEvents(entry: Fields): SessionEvent[] {
  const results = list(fields(entry.message).content).filter((block) => block.type === "tool_result");
  if (results.length > 0) {
    return results.map((block) => ({
      kind: "result",
      id: text(block.tool_use_id) ?? "",
      result: readResult(block, entry),
    }));
  }
  const [team, name] = [text(entry.teamName), text(entry.agentName)];
  const joined: SessionEvent[] =
    team && name && name !== LEAD ? [{ kind: "joinedTeam", teammate: { team, name } }] : [];
  return [...joined, ...promptEvents(entry)];
}

/** Old versions give a usage limit's reset time in seconds, after a bar. */
const withResetTime = (text: string): string =>
  text.replace(/\|(\d{10})$/, (_, seconds) => ` · resets ${new Date(seconds * 1000).toUTCString()}`);

const reportsStarts = ({ isSidechain, version }: Fields): boolean =>
  isSidechain !== true && !isOlder(text(version) ?? "", REPORTS_STARTS_SINCE);

function assistantEvents(entry: Fields): SessionEvent[] {
  const { id, model, content, stop_reason } = fields(entry.message);
  if (entry.isApiErrorMessage === true) return [{ kind: "apiError", text: withResetTime(contentText(content)) }];
  if (model === "<synthetic>") return [];
  const message = text(id);
  const said = contentText(content);
  const calls = list(content)
    .filter((block) => block.type === "tool_use")
    .map((block): SessionEvent => {
      const tool = text(block.name) ?? "";
      const call = readCall(tool, fields(block.input));
      const reportsStart = call.kind === "run" && reportsStarts(entry);
      return { kind: "call", id: text(block.id) ?? "", message, tool, call, reportsStart };
    });
  return said === "" ? calls : [{ kind: "say", message, text: said, final: stop_reason === "end_turn" }, ...calls];
}

function attachmentEvents(entry: Fields): SessionEvent[] {
  const attachment = fields(entry.attachment);
  const path = text(attachment.planFilePath);
  switch (attachment.type) {
    case "plan_mode":
    case "plan_mode_reentry":
      return attachment.isSubAgent === true ? [] : [{ kind: "planMode", planning: true, path }];
    case "plan_mode_exit":
      return [{ kind: "planMode", planning: false, path }];
    case "plan_file_reference":
      return path === null ? [] : [{ kind: "planReminder", path, text: text(attachment.planContent) }];
    case "file": {
      const [name, file] = [text(attachment.filename) ?? "", readFileText(fields(attachment.content))];
      return file && isMarkdown(name) ? [{ kind: "attachedFile", path: name, file }] : [];
    }
    case "goal_status": {
      // `/goal` starts a turn with no ordinary prompt. The attachments that follow only judge the goal.
      const goal = attachment.sentinel === true && attachment.met === false ? text(attachment.condition) : null;
      return goal === null ? [] : [{ kind: "prompt", text: goal, queued: false, planning: null }];
    }
    case "queued_command":
      return queuedPromptEvents(attachment);
    default:
      return [];
  }
}

function systemEvents(entry: Fields): SessionEvent[] {
  if (entry.subtype === "away_summary")
    return [{ kind: "recap", text: (text(entry.content) ?? "").replace(RECAP_FOOTER, "").trim() }];
  if (entry.subtype === "scheduled_task_fire") return [{ kind: "wake" }];
  if (entry.subtype !== "turn_duration") return [];
  return [{ kind: "turnEnd", background: Boolean(entry.pendingBackgroundAgentCount || entry.pendingWorkflowCount) }];
}

/** Old versions often put another session's summary into a transcript. */
function summaryEvents(entry: Fields): SessionEvent[] {
  const [summary, sumsUp] = [text(entry.summary), text(entry.leafUuid)];
  return summary === null ? [] : [{ kind: "title", source: "model", text: summary, ...(sumsUp && { sumsUp }) }];
}

type EventReader = (entry: Fields) => SessionEvent[];

/** Reads a bookkeeping entry, which says one thing in one field. */
function fromField(name: string, event: (value: string) => SessionEvent): EventReader {
  return (entry) => {
    const value = text(entry[name]);
    return value === null ? [] : [event(value)];
  };
}

const READERS = new Map<unknown, EventReader>(
  Object.entries<EventReader>({
    user: userEvents,
    assistant: assistantEvents,
    attachment: attachmentEvents,
    system: systemEvents,
    "call-started": fromField("toolUseId", (id) => ({ kind: "callStarted", id })),
    "pr-link": fromField("prUrl", (url) => ({ kind: "pullLink", url })),
    "custom-title": fromField("customTitle", (title) => ({ kind: "title", source: "user", text: title })),
    "ai-title": fromField("aiTitle", (title) => ({ kind: "title", source: "model", text: title })),
    summary: summaryEvents,
    "continued-in": fromField("continuedInSessionId", (session) => ({ kind: "continuedIn", session })),
    relocated: fromField("relocatedCwd", (cwd) => ({ kind: "move", cwd })),
  }),
);

/** Types that are known to say nothing that Waypoint needs. */
const IGNORED_TYPES = (
  "agent-color agent-name agent-setting api-request api-request-blob api-request-route api-request-shape atis-latch bridge-session cost-state " +
  "file-history-delta file-history-snapshot last-prompt mode permission-mode progress queue-operation tools-used " +
  "worktree-state"
).split(" ");
const IGNORED = new Set<unknown>(IGNORED_TYPES);

/** False for a new type of entry, and for a message that is not shaped like one. Either may be a change of format. */
export function isUnderstood({ type, message }: Fields): boolean {
  if (type !== "user" && type !== "assistant") return READERS.has(type) || IGNORED.has(type);
  const { content } = fields(message);
  return typeof content === "string" || Array.isArray(content);
}

/** Switches on `type` before anything else: other kinds of entry quote whole messages. */
export const eventsOf = (entry: Fields): SessionEvent[] => READERS.get(entry.type)?.(entry) ?? [];

/** A reply gives the size of the context that it was made from, and a compaction the size that is left. */
function contextTokensOf({ type, message, compactMetadata }: Fields): number {
  const usage = fields(fields(message).usage);
  const counts =
    type === "assistant"
      ? [usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens]
      : [fields(compactMetadata).postTokens];
  return counts.reduce<number>((sum, count) => sum + (typeof count === "number" ? count : 0), 0);
}

/** The companion appends this row once in each process, and again when the model's window changes. */
function contextWindowOf({ pluginRow }: Fields): number {
  const { name, data } = fields(pluginRow);
  const { window } = fields(data);
  return name === "waypoint.context" && typeof window === "number" ? window : 0;
}

export function readEntry(entry: Fields, place: Place): Entry {
  const at = Date.parse(text(entry.timestamp) ?? "");
  const contextTokens = contextTokensOf(entry);
  const contextWindow = contextWindowOf(entry);
  return {
    place,
    uuid: text(entry.uuid),
    forkedFrom: text(fields(entry.forkedFrom).sessionId),
    at: Number.isNaN(at) ? null : at,
    cwd: text(entry.cwd),
    branch: text(entry.gitBranch),
    planName: text(entry.slug),
    version: text(entry.version),
    ...(contextTokens > 0 && { contextTokens }),
    ...(contextWindow > 0 && { contextWindow }),
    inChatPanel: entry.entrypoint === undefined ? null : entry.entrypoint === "claude-vscode",
    events: eventsOf(entry),
  };
}
