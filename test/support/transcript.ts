// Builders for transcript entries, in the shapes that Claude Code writes.
import { randomUUID } from "node:crypto";

const assistant = (block, stop_reason, id = `msg_${randomUUID()}`) => ({
  type: "assistant",
  message: { id, role: "assistant", model: "claude-opus-5-6", content: [block], stop_reason },
});
const user = (content, fields = {}) => ({ type: "user", message: { role: "user", content }, ...fields });

export const prompt = (text, fields = {}) => user(text, { origin: { kind: "human" }, ...fields });
export const taskNotification = () =>
  user("<task-notification>done</task-notification>", { origin: { kind: "task-notification" } });
export const interrupt = () => user([{ type: "text", text: "[Request interrupted by user for tool use]" }]);
export const say = (text) => assistant({ type: "text", text }, "tool_use");
export const title = (aiTitle) => ({ type: "ai-title", aiTitle });
export const pullLink = (prUrl) => ({ type: "pr-link", prUrl });
export const attachment = (type, fields) => ({ type: "attachment", attachment: { type, ...fields } });
export const planMode = (planFilePath) => attachment("plan_mode", { planFilePath });

/** The last message of a turn, and the turn's end. */
export const reply = (text, fields = {}) => [
  assistant({ type: "text", text }, "end_turn"),
  { type: "system", subtype: "turn_duration", durationMs: 4000, ...fields },
];

export const apiError = (text, fields = {}) => ({
  type: "assistant",
  isApiErrorMessage: true,
  message: { role: "assistant", model: "<synthetic>", content: [{ type: "text", text }] },
  ...fields,
});

/** A tool call that has no result yet. */
export const call = (name, input, message?) =>
  assistant({ type: "tool_use", id: `toolu_${randomUUID()}`, name, input }, "tool_use", message);

export const result = (to, content = "", toolUseResult = {}) =>
  user([{ type: "tool_result", tool_use_id: to.message.content[0].id, content }], { toolUseResult });

export const failure = (to, content, fields = {}) =>
  user([{ type: "tool_result", tool_use_id: to.message.content[0].id, content, is_error: true }], {
    toolUseResult: content,
    ...fields,
  });

export const rejection = (to, feedback?) =>
  failure(to, `The user doesn't want to proceed with this tool use.${feedback ? ` the user said:\n${feedback}` : ""}`);

/** A tool call with its result. */
export function tool(name, input, content = "", toolUseResult = {}) {
  const made = call(name, input);
  return [made, result(made, content, toolUseResult)];
}

export const write = (file_path, content = "") => tool("Write", { file_path, content });
export const edit = (file_path, old_string = "a", new_string = "b") =>
  tool("Edit", { file_path, old_string, new_string });
export const bash = (command, stdout = "") => tool("Bash", { command }, stdout, { stdout });
export const handoff = (input) => tool("mcp__waypoint__handoff", input, "Recorded");
export const present = (plan, planFilePath) => call("ExitPlanMode", { plan, planFilePath });
export const approval = (plan, filePath) =>
  tool("ExitPlanMode", { plan, planFilePath: filePath }, "User has approved your plan.", { plan, filePath });

export const ask = (question, ...labels) =>
  call("AskUserQuestion", { questions: [{ question, options: labels.map((label) => ({ label, description: "" })) }] });

/** The first entry of the session that approve-and-clear-context starts. */
export const continuation = (plan, from) =>
  user(
    `Implement the following plan:\n\n${plan}\n\nIf you need specific details from before exiting plan mode, read the full transcript at: /x/${from}.jsonl`,
    { origin: { kind: "auto-continuation" }, planContent: plan },
  );
