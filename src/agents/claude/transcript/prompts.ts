// Tells a person's words from all else that Claude Code writes in the user's place.

import { contentText, type Fields, fields, text } from "../../../core/base/fields";
import { withoutLeadingBlocks } from "../../../core/base/text";
import { NO_TEXT } from "../../../core/session/edit";
import type { SessionEvent } from "../../../core/session/events";
import { backgroundEvents } from "./commandResults";

const CONTINUATION = "Implement the following plan:";
const CONTINUATION_FOOTER = "\n\nIf you need specific details from before exiting plan mode";
const FROM_A_MACHINE = /^\s*(?:<(?:task-notification|teammate-message)\b|Another Claude session sent a message:)/;
/** A built-in command, which starts no turn, what it printed, and a hook's refusal of a prompt. */
const NOT_A_PROMPT = /^(?:<(?:command-name|local-command-)|Operation stopped by hook:)/;
/** What an editor or Claude Code puts before the user's words. */
const ADDED_BLOCK = /^<(ide_\w+|system-reminder)>/;
const PASTE_TAGS = /<\/?pasted_content\b[^<>]*>/g;

function continuation(entry: Fields, said: string): SessionEvent {
  const [body = "", footer = ""] = said.slice(CONTINUATION.length).split(CONTINUATION_FOOTER);
  const from = /([\w-]+)\.jsonl/.exec(footer)?.[1] ?? null;
  return { kind: "continuation", plan: text(entry.planContent) ?? body.trimStart(), from };
}

/** The companion submits a reply from the panel `asUser`, and its own prompts for `/waypoint` without. */
function isTyped(origin: unknown): boolean {
  const { kind, name, asUser } = fields(origin);
  return kind === "human" || (kind === "plugin" && name === "waypoint" && asUser === true);
}

const placeOf = ({ origin }: Fields): { fromPanel?: true } =>
  fields(origin).kind === "plugin" ? { fromPanel: true } : {};

/** Old versions give no origin, and no version gives one to a teammate's message, so the text has to tell. */
function isFromPerson({ origin, promptSource }: Fields, said: string): boolean {
  const kind = text(fields(origin).kind);
  return kind === null ? promptSource !== "system" && !FROM_A_MACHINE.test(said) : isTyped(origin);
}

function withoutAddedBlocks(said: string): string {
  const rest = withoutLeadingBlocks(said, ADDED_BLOCK).trimEnd();
  return ADDED_BLOCK.test(rest) ? "" : rest;
}

function tagged(said: string, tag: string): string {
  const [start, end] = [said.indexOf(`<${tag}>`), said.lastIndexOf(`</${tag}>`)];
  return start === -1 || end < start ? "" : said.slice(start + tag.length + 2, end).trim();
}

/** The prompt as it was typed. */
function typedText(said: string): string {
  const words = withoutAddedBlocks(said);
  if (!/^<command-(?:message|name)>/.test(words)) return words.replace(PASTE_TAGS, "");
  return `${tagged(words, "command-name")} ${tagged(words, "command-args")}`.trim();
}

/** Claude Code's own text in the user's place, such as a skill or the summary after a compaction. */
const isInjected = (entry: Fields): boolean => entry.isMeta === true || entry.isCompactSummary === true;

/** A command that the user ran with `!` is one entry, and what it printed is the next. */
function shellEvent(said: string): SessionEvent {
  if (said.startsWith("<bash-input>"))
    return { kind: "typedCommand", run: { kind: "run", shell: "bash", command: tagged(said, "bash-input") } };
  const output = [tagged(said, "bash-stdout"), tagged(said, "bash-stderr")].filter(Boolean).join("\n");
  const nothing = { taskId: null, plan: null, planPath: null, pull: null, teammate: null, edit: NO_TEXT };
  return { kind: "typedResult", result: { kind: "done", output, notes: { hasNoStatus: true }, ...nothing } };
}

/** Reads a `user` entry that holds no tool's result. */
export function promptEvents(entry: Fields): SessionEvent[] {
  const { content } = fields(entry.message);
  if (entry.turnOrigin === "scheduled") return [{ kind: "wake" }];
  if (isInjected(entry) || content === undefined) return [];
  const said = contentText(content);
  const typed = isTyped(entry.origin);
  if (said.startsWith("[Request interrupted by user")) return [{ kind: "interrupt" }];
  if (text(entry.planContent) || (!typed && said.startsWith(CONTINUATION))) return [continuation(entry, said)];
  if (said.startsWith("<bash-")) return [shellEvent(said)];
  if (!isFromPerson(entry, said)) return [{ kind: "wake" }, ...backgroundEvents(said)];
  const words = withoutAddedBlocks(said);
  if ((words === "" && said.trim() !== "") || (!typed && NOT_A_PROMPT.test(words))) return [];
  const mode = text(entry.permissionMode);
  const planning = mode === null ? null : mode === "plan";
  return [{ kind: "prompt", text: typedText(words), queued: false, planning, ...placeOf(entry) }];
}

/** Reads a message that arrived while a turn ran. */
export function queuedPromptEvents(attachment: Fields): SessionEvent[] {
  const said = contentText(attachment.prompt);
  if (isInjected(attachment) || !isFromPerson(attachment, said)) return backgroundEvents(said);
  return [{ kind: "prompt", text: typedText(said), queued: true, planning: null, ...placeOf(attachment) }];
}
