// Every field that `entries.ts` and the readers beside it read. A property test holds the two sides together.

import { type Fields, fields, list, text } from "../../../core/fields";
import { isMarkdown } from "../../../core/paths";
import { mayActOnPull } from "../../../core/session/foldPulls";
import { fileReadBy, isGiven } from "../../../core/session/givenFiles";
import type { OpenCall, Session } from "../../../core/session/session";
import { MAY_COMMIT } from "../../../core/work/gitWork";
import { listsBackups } from "../backups";
import { isInjected } from "./prompts";

/**
 * The fields to keep: whole, or as far as a further shape says. For a list, it is the shape of each member. A string
 * that stands in the place of a shape is emptied.
 */
export interface Shape {
  readonly [key: string]: true | Shape;
}

const whole = (keys: string): Shape => Object.fromEntries(keys.split(" ").map((key) => [key, true]));

/** Without what is written to a file, which matters only for a plan. */
const INPUT: Shape = {
  ...whole("file_path notebook_path replace_all command description url path query skill title"),
  ...whole("questions plan planFilePath subject taskId status todos summary items clear task_id bash_id"),
};

const entryWith = (block: Shape, result: Shape = {}): Shape => ({
  ...whole("type subtype origin permissionMode planContent isMeta isCompactSummary isApiErrorMessage"),
  ...whole("uuid timestamp cwd gitBranch slug version content"),
  ...whole("isSidechain teamName agentName turnOrigin promptSource continuedInSessionId"),
  ...whole("toolDenialKind userFeedback pendingBackgroundAgentCount pendingWorkflowCount"),
  ...whole("toolUseId prUrl customTitle aiTitle summary relocatedCwd"),
  message: {
    ...whole("id model stop_reason"),
    content: { ...whole("type text id name tool_use_id is_error"), input: INPUT, ...block },
  },
  attachment: whole("type filename planFilePath planContent isSubAgent prompt origin isMeta promptSource"),
  toolUseResult: {
    ...whole("success status task plan filePath gitOperation team_name name is_splitpane backgroundTaskId interrupted"),
    ...result,
  },
});

const WITH_OUTPUT = entryWith(whole("content"));
const WITHOUT_OUTPUT = entryWith({});
const PATCH = "type content structuredPatch";
const FILE: Shape = { file: whole("content startLine numLines totalLines") };
const WITH_PATCH = entryWith(whole("content"), { ...whole(PATCH), ...FILE });
const WHOLE_TEXTS = "originalFile originalFileContents original_file updated_file";
const WITH_SOURCE = entryWith(whole("content"), {
  ...whole(`${PATCH} ${WHOLE_TEXTS} oldString newString replaceAll`),
  ...FILE,
});

export const SHAPES = [WITH_OUTPUT, WITHOUT_OUTPUT, WITH_PATCH, WITH_SOURCE];

/** What the session needs of its next entry. Of all output, only that of plans, edits and some commands matters. */
export function shapeFor(session: Session): Shape {
  const { openCalls, logsWork, keepsSources } = session;
  const readsGivenFile = ({ call }: OpenCall): boolean => isGiven(session, fileReadBy(call, session) ?? "", "read");
  // An edit of Markdown may start the log of work.
  const isLoggedEdit = ({ call }: OpenCall): boolean =>
    (call.kind === "edit" || call.kind === "write") && (logsWork || isMarkdown(call.path));
  if (openCalls.some(isLoggedEdit) || openCalls.some(readsGivenFile)) return keepsSources ? WITH_SOURCE : WITH_PATCH;
  const needsOutput = ({ call }: OpenCall): boolean =>
    call.kind === "run"
      ? logsWork || mayActOnPull(call.command) || MAY_COMMIT.test(call.command)
      : call.kind === "present" || call.kind === "pullTool" || (logsWork && "readsTask" in call);
  return openCalls.some(needsOutput) ? WITH_OUTPUT : WITHOUT_OUTPUT;
}

const EDITS = new Set<unknown>(["Write", "Edit", "MultiEdit", "NotebookEdit"]);

/** Whether a sifted record lacks nothing that the fold reads. */
export function isEnough(record: Fields, { logsWork, keepsSources }: Session): boolean {
  if (keepsSources && listsBackups(record)) return false;
  const { type } = record;
  const { content } = fields(record.message);
  if (content === "") return type === "user" && isInjected(record);
  if (type === "attachment") return !isMarkdown(text(fields(record.attachment).filename) ?? "");
  if (type !== "assistant") return typeof type === "string";
  return !list(content).some(
    ({ name, input }) => (logsWork && EDITS.has(name)) || isMarkdown(text(fields(input).file_path) ?? ""),
  );
}
