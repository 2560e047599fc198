import { contentText, type Fields, fields, list, text } from "../../../core/base/fields";
import { isMarkdown } from "../../../core/base/paths";
import { type PullRef, parsePullUrl } from "../../../core/pulls/reference";
import { readRefusal } from "../../../core/queue/answers/wording";
import type { Call, Question, Result, Task, Teammate } from "../../../core/session/events";
import { readHandoff } from "../../../core/session/handoff";
import type { Shell } from "../../../core/shell";
import { commandNotes, taskReadBy } from "./commandResults";
import { cellInput, editInput, readChanges, readEdit, readFileText, readReplacement, writeInput } from "./fileResults";

const HANDOFF_TOOLS = ["mcp__waypoint__handoff", "mcp__plugin_waypoint_waypoint__handoff"] as const;

const TASK_STATUS = new Map<unknown, Task["status"]>([
  ["pending", "pending"],
  ["in_progress", "active"],
  ["completed", "done"],
]);

/** What is written matters only for a plan. */
const mayBePlan = (path: unknown): boolean => isMarkdown(text(path) ?? "");

const edit = (path: unknown, edits: Fields[]): Call => ({
  kind: "edit",
  path: text(path) ?? "",
  replacements: mayBePlan(path) ? edits.map(readReplacement) : [],
  input: editInput(edits),
});

const question = (asked: Fields): Question => ({
  text: text(asked.question) ?? "",
  options: list(asked.options).map((option) => ({
    label: text(option.label) ?? "",
    description: text(option.description) ?? "",
  })),
});

const todo = (entry: Fields, index: number): Task => ({
  id: `todo ${index}`,
  title: text(entry.content) ?? "",
  status: TASK_STATUS.get(entry.status) ?? "pending",
});

type CallReader = (input: Fields) => Call;

const runIn =
  (shell: Shell): CallReader =>
  (input) => ({ kind: "run", shell, command: text(input.command) ?? "" });
const delegate: CallReader = (input) => ({ kind: "delegate", description: text(input.description) ?? "" });
const handoff: CallReader = (input) => ({ kind: "handoff", note: readHandoff(input) });

const TOOLS = new Map(
  Object.entries<CallReader>({
    AskUserQuestion: (input) => ({ kind: "ask", questions: list(input.questions).map(question) }),
    ExitPlanMode: (input) => ({ kind: "present", text: text(input.plan), path: text(input.planFilePath) }),
    Write: (input) => ({
      kind: "write",
      path: text(input.file_path) ?? "",
      content: (mayBePlan(input.file_path) && text(input.content)) || "",
      input: writeInput(input),
    }),
    Edit: (input) => edit(input.file_path, [input]),
    MultiEdit: (input) => edit(input.file_path, list(input.edits)),
    NotebookEdit: (input) => ({
      kind: "edit",
      path: text(input.notebook_path) ?? "",
      replacements: [],
      input: cellInput(input),
    }),
    Read: (input) => ({ kind: "other", target: text(input.file_path), targetIs: "file" }),
    Skill: (input) => ({ kind: "other", target: text(input.skill) ?? text(input.command), targetIs: "skill" }),
    Bash: runIn("bash"),
    PowerShell: runIn("powershell"),
    // A monitor may listen to a WebSocket instead.
    Monitor: (input) =>
      text(input.command) ? runIn("bash")(input) : { kind: "other", target: text(fields(input.ws).url) },
    ScheduleWakeup: (input) => ({ kind: "other", target: null, wakeReason: text(input.reason) ?? "" }),
    TaskCreate: (input) => ({ kind: "addTask", title: text(input.subject) ?? "" }),
    TaskUpdate: (input) => ({
      kind: "changeTask",
      id: text(input.taskId) ?? "",
      title: text(input.subject),
      status: input.status === "deleted" ? "deleted" : (TASK_STATUS.get(input.status) ?? null),
    }),
    TodoWrite: (input) => ({ kind: "listTasks", tasks: list(input.todos).map(todo) }),
    Agent: delegate,
    Task: delegate,
    ...Object.fromEntries(HANDOFF_TOOLS.map((tool) => [tool, handoff])),
  }),
);

const PULL_NOUN = "(?:(?:pull|merge)[_-]?request|[pm]r)";
/** The user names an MCP server, so only the end of the tool's own name counts: `create_a_pull_request`, `pr_create`. */
const PULL_TOOL = new RegExp(
  `^mcp__.+[_-](?:(create|update)(?:[_-]?(?:a|new|draft)){0,3}[_-]?${PULL_NOUN}|${PULL_NOUN}[_-]?(create|update))$`,
  "i",
);

const PATH_FIELD = /^(?:(?:relative|file)_?)?path(?:InProject)?$/i;
const NEW_TEXT_FIELD = /^(?:content|body|edits|repl(?:acement)?|new_?(?:string|text|content))$/i;

/** A tool that is given a path and a new text writes that file, unless it names a repository on a forge. */
function mcpCall(tool: string, input: Fields, target: string | null): Call {
  const names = Object.keys(input);
  const path = text(input[names.find((name) => PATH_FIELD.test(name)) ?? ""]);
  const isWrite =
    path !== null && names.some((name) => NEW_TEXT_FIELD.test(name)) && !("repo" in input || "project_id" in input);
  const shortName = tool.replace(/^mcp__.+?__/, "");
  return { kind: "other", target, mayWrite: true, shortName, ...(isWrite && { writes: path }) };
}

export function readCall(tool: string, input: Fields): Call {
  const target = text(input.file_path) ?? text(input.url) ?? text(input.path) ?? text(input.query) ?? text(input.skill);
  const verb = PULL_TOOL.exec(tool)?.slice(1).find(Boolean)?.toLowerCase();
  if (verb) return { kind: "pullTool", effect: verb === "create" ? "created" : "changed", target: text(input.title) };
  const call =
    TOOLS.get(tool)?.(input) ?? (tool.startsWith("mcp__") ? mcpCall(tool, input, target) : { kind: "other", target });
  if (call.kind !== "run" && call.kind !== "other") return call;
  const readsTask = taskReadBy(tool, input);
  return readsTask === undefined ? call : { ...call, readsTask };
}

function reportedPull(details: Fields): PullRef | number | null {
  const { url, number } = fields(fields(details.gitOperation).pr);
  if (typeof url === "string") return parsePullUrl(url);
  return typeof number === "number" && Number.isSafeInteger(number) && number > 0 ? number : null;
}

/** A teammate in its lead's process does not count, since its transcript is among the subagents'. */
function spawnedTeammate(details: Fields): Teammate | null {
  const [team, name] = [text(details.team_name), text(details.name)];
  return team && name && details.is_splitpane !== false ? { team, name } : null;
}

const RUNS_ON = /^(?:async_launched|teammate_spawned)$/;

/** Reads a `tool_result` block, with the entry around it, which holds the structured part. */
export function readResult(block: Fields, entry: Fields): Result {
  const output = contentText(block.content);
  const details = fields(entry.toolUseResult);
  const notes = commandNotes(output, details, block.is_error === true);
  // A staged edit is held for review, and has not changed its file.
  if (details.staged === true) return { kind: "failed", output };
  if (block.is_error !== true && details.success !== false) {
    const taskId = text(fields(details.task).id);
    const [file, changes] = [readFileText(details), readChanges(details)];
    return {
      kind: "done",
      output,
      ...(notes && { notes }),
      taskId,
      plan: text(details.plan),
      planPath: text(details.filePath),
      pull: reportedPull(details),
      teammate: spawnedTeammate(details),
      ...(RUNS_ON.test(text(details.status) ?? "") && { runsOn: true }),
      ...(details.isAsync === true && typeof details.agentId === "string" && { agentTask: details.agentId }),
      ...(typeof details.scheduledFor === "number" && { wakesAt: details.scheduledFor }),
      edit: readEdit(details, output),
      ...(file && { file }),
      ...(changes && { changes }),
    };
  }
  const refusal = entry.toolDenialKind ? readRefusal(output) : null;
  if (refusal) return { kind: "rejected", ...refusal };
  if (entry.toolDenialKind === "user-rejected" || output.startsWith("The user doesn't want to proceed")) {
    return { kind: "rejected", feedback: text(entry.userFeedback) ?? text(output.split("the user said:")[1]?.trim()) };
  }
  return entry.toolDenialKind
    ? { kind: "denied", reason: output }
    : { kind: "failed", output, ...(notes && { notes }) };
}
