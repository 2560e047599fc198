// The companion without answering, which imports nothing from `answers`. Only the two `register.ts` touch Claude Code's
// engine. Its types come from the CLI, so the end-to-end tests check them.
import type { EngineInterface, On } from "claude-code";
import { fields, text } from "../core/base/fields";
import { COMMAND, onCommand } from "./command";
import { Companion } from "./companion";
import { onEdit } from "./edits";
import { onPresented, onPresenting } from "./gating";
import { HANDOFF_TOOL, replyTo, setNote } from "./handoff";
import type { Host } from "./host";
import { forgetOldest } from "./memory";
import { onPlanModeExit, onPlanReminder } from "./planMode";
import { onPrompt, onSessionStart } from "./prompts";
import { fill } from "./texts";
import section from "./texts/section.md";

export function hostOf($: EngineInterface): Host {
  return {
    sessionId: () => $.session.id(),
    model: () => $.session.model(),
    folders: async () => ({
      home: (await $.env.get("USERPROFILE")) ?? (await $.env.get("HOME")),
      config: await $.env.get("CLAUDE_CONFIG_DIR"),
    }),
    read: async (path) => ((await $.fs.exists(path)) ? $.fs.read(path) : null),
    store: {
      get: (key) => $.store.get(key),
      set: (key, value) => $.store.set(key, value),
      delete: (key) => $.store.delete(key),
      keys: () => $.store.keys(),
    },
    showStatus: (status) => $.ui.status(status),
    log: (line) => $.ui.log(line),
  };
}

export function register(on: On): void {
  registerPlanHooks(on, new Companion());
}

/** Claude Code does not record its context window's size. This row says it, and is neither drawn nor sent to the model. */
async function recordWindow($: EngineInterface, recorded: { key: string }): Promise<void> {
  const { window } = (await $.session.usage()).context;
  const key = `${await $.session.id()} ${window}`;
  if (key === recorded.key) return;
  recorded.key = key;
  // The oldest release's types have no named rows.
  await $.session.append({
    message: { type: "system", name: "waypoint.context", content: [], data: { window } },
  } as Parameters<EngineInterface["session"]["append"]>[0]);
}

export function registerPlanHooks(on: On, companion: Companion): void {
  on("session.start", async ($, e, next) => {
    await $.tool.register(HANDOFF_TOOL);
    await $.command.register(COMMAND);
    await companion.react(hostOf($), ({ host }) => forgetOldest(host));
    return next(e);
  });

  on("prompt.compose", async (_$, e, next) => ({
    sections: [...(await next(e)).sections, { id: "waypoint:plan", text: fill(section), scope: "session" }],
  }));

  // Approve-and-clear-context has no event of its own: it is a clearing that the command did not cause.
  let clearedByCommand = false;
  on("command.run", { command: "clear" }, (_$, e, next) => {
    clearedByCommand = true;
    return next(e);
  });

  on("classic.SessionStart", async ($, e, next) => {
    const result = await next(e);
    if (e.agent_id) return result;
    const continues = e.source === "clear" && !clearedByCommand;
    clearedByCommand = false;
    const notes = await companion.react(hostOf($), (context) =>
      onSessionStart(context, continues ? companion.earlier : null),
    );
    return notes?.length ? { ...result, additionalContext: [...(result.additionalContext ?? []), ...notes] } : result;
  });

  on("prompt.submit", async ($, e, next) => {
    const notes = await companion.react(hostOf($), async (context) =>
      onPrompt(context, e.text, e.origin.kind, await $.session.cwd()),
    );
    return next(notes?.length ? { ...e, context: [...(e.context ?? []), ...notes] } : e);
  });

  const recorded = { key: "" };
  on("turn.start", ($, e, next) => {
    // The turn does not wait for this. Older releases refuse a row with no text, and then only the tokens are shown.
    $.clock.after(0, () => recordWindow($, recorded).catch(() => {}));
    return next(e);
  });

  on("prompt.attachment", { type: "plan_mode" }, async ($, e, next) => {
    const result = await next(e);
    if (e.agentId || result.text === null) return result;
    const additions = await companion.react(hostOf($), (context) =>
      onPlanReminder(context, e.detail?.planFilePath, e.detail?.reminder !== "sparse"),
    );
    return { ...result, text: [result.text, ...(additions ?? [])].join("\n\n") };
  });

  on("prompt.attachment", { type: "plan_mode_exit" }, async ($, e, next) => {
    if (!e.agentId) await companion.react(hostOf($), onPlanModeExit);
    return next(e);
  });

  // On a resume, older releases render the past reminders again, which must not pass for a return to plan mode.
  on("classic.PostToolUse", { tool_name: ["Write", "Edit"] }, async ($, e, next) => {
    if (!e.agent_id && e.permission_mode !== "plan") await companion.react(hostOf($), onPlanModeExit);
    return next(e);
  });

  on("tool.call", { tool: ["Write", "Edit"] }, async ($, e, next) => {
    const result = await next(e);
    if (result.deny !== undefined || result.isError) return result;
    const notes = await companion.react(hostOf($), (context) => onEdit(context, e.file_path, !e.agentId));
    return notes?.length ? { ...result, context: [...(result.context ?? []), ...notes] } : result;
  });

  on("tool.call", { tool: "ExitPlanMode" }, async ($, e, next) => {
    if (e.agentId) return next(e);
    const ruling = await companion.react(
      hostOf($),
      (context) => onPresenting(context, text(fields(e).planFilePath)),
      "The plan gate let this plan through.",
    );
    if (ruling?.deny !== undefined) return { deny: ruling.deny };
    const result = await next(e);
    const presented = ruling?.text;
    if (presented && result.deny === undefined) {
      const error = result.isError ? (result.text ?? "") : null;
      await companion.react(hostOf($), (context) => onPresented(context, presented, error));
    }
    return result;
  });

  on("tool.call", { tool: "mcp__waypoint__handoff" }, async ($, e) => {
    const reply = replyTo(e, !e.agentId);
    if ("error" in reply) return { deny: reply.error };
    await companion.react(hostOf($), (context) => setNote(context, reply.note));
    return { result: reply.result };
  });

  on("command.run", { command: "waypoint" }, async ($, e) => {
    const answer = await companion.react(hostOf($), (context) => onCommand(context, e.args));
    const prompt = answer?.prompt;
    // A prompt submitted from within the command's own hook is dropped.
    if (prompt) $.clock.after(0, () => $.prompt.submit({ text: prompt }));
    return { text: answer?.text ?? "The command failed." };
  });
}
