// Reads the entries of Claude Code's transcripts into events.

import { contentText, type Fields, fields, list, text } from "../../../core/fields";
import type { Entry, SessionEvent } from "../../../core/session/events";
import { readCall, readResult } from "./toolCalls";

const CONTINUATION = "Implement the following plan:";
const CONTINUATION_FOOTER = "\n\nIf you need specific details from before exiting plan mode";
const RECAP_FOOTER = "(disable recaps in /config)";
const FROM_A_MACHINE = /^\s*<(?:task-notification|teammate-message)\b/;
const NOT_A_PROMPT = /^\s*<(?:command-|local-command-|bash-|system-reminder)/;

function continuation(entry: Fields, said: string): SessionEvent {
  const [body = "", footer = ""] = said.slice(CONTINUATION.length).split(CONTINUATION_FOOTER);
  const from = /([\w-]+)\.jsonl/.exec(footer)?.[1] ?? null;
  return { kind: "continuation", plan: text(entry.planContent) ?? body.trimStart(), from };
}

/** Old versions give no origin, so the text has to tell. */
function isFromPerson(origin: unknown, said: string): boolean {
  const kind = text(fields(origin).kind);
  return kind === null ? !FROM_A_MACHINE.test(said) : kind === "human";
}

/** Claude Code's own text in the user's place, such as a skill or the summary after a compaction. */
export const isInjected = (entry: Fields): boolean => entry.isMeta === true || entry.isCompactSummary === true;

function userEvents(entry: Fields): SessionEvent[] {
  const { content } = fields(entry.message);
  const results = list(content).filter((block) => block.type === "tool_result");
  if (results.length > 0) {
    return results.map((block) => ({
      kind: "result",
      id: text(block.tool_use_id) ?? "",
      result: readResult(block, entry),
    }));
  }
  if (isInjected(entry) || content === undefined) return [];
  const said = contentText(content);
  const typed = fields(entry.origin).kind === "human";
  if (said.startsWith("[Request interrupted by user")) return [{ kind: "interrupt" }];
  if (text(entry.planContent) || (!typed && said.startsWith(CONTINUATION))) return [continuation(entry, said)];
  if (!isFromPerson(entry.origin, said)) return [{ kind: "wake" }];
  if (!typed && NOT_A_PROMPT.test(said)) return [];
  const mode = text(entry.permissionMode);
  return [{ kind: "prompt", text: said, queued: false, planning: mode === null ? null : mode === "plan" }];
}

/** Old versions give a usage limit's reset time in seconds, after a bar. */
const withResetTime = (text: string): string =>
  text.replace(/\|(\d{10})$/, (_, seconds) => ` · resets ${new Date(seconds * 1000).toUTCString()}`);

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
      return { kind: "call", id: text(block.id) ?? "", message, tool, call: readCall(tool, fields(block.input)) };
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
    case "queued_command": {
      const said = contentText(attachment.prompt);
      return isFromPerson(attachment.origin, said)
        ? [{ kind: "prompt", text: said, queued: true, planning: null }]
        : [];
    }
    default:
      return [];
  }
}

function systemEvents(entry: Fields): SessionEvent[] {
  if (entry.subtype === "away_summary")
    return [{ kind: "recap", text: (text(entry.content) ?? "").replace(RECAP_FOOTER, "").trim() }];
  if (entry.subtype !== "turn_duration") return [];
  return [{ kind: "turnEnd", background: Boolean(entry.pendingBackgroundAgentCount || entry.pendingWorkflowCount) }];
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
    summary: fromField("summary", (title) => ({ kind: "title", source: "model", text: title })),
    relocated: fromField("relocatedCwd", (cwd) => ({ kind: "move", cwd })),
  }),
);

/** Types that are known to say nothing that Waypoint needs. */
export const IGNORED_TYPES = (
  "agent-name api-request api-request-blob api-request-route api-request-shape atis-latch bridge-session cost-state " +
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

/** Switches on `type` before anything else: other kinds of entry quote whole messages. Null when it says nothing. */
export function readEntry(entry: Fields): Entry | null {
  const events = READERS.get(entry.type)?.(entry) ?? [];
  if (events.length === 0) return null;
  const at = Date.parse(text(entry.timestamp) ?? "");
  return {
    uuid: text(entry.uuid),
    at: Number.isNaN(at) ? null : at,
    cwd: text(entry.cwd),
    branch: text(entry.gitBranch),
    planName: text(entry.slug),
    version: text(entry.version),
    events,
  };
}
