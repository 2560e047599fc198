// The companion with answering: a bundle of its own, which is installed only for a user who has opted in.
import type { EngineInterface, On } from "claude-code";
import { fields } from "../../core/base/fields";
import { Companion } from "../companion";
import { noteOnModeSwitch } from "../planMode";
import { onUserPrompt } from "../prompts";
import { hostOf, registerPlanHooks } from "../register";
import { Client } from "./client";
import type { Link } from "./link";

/** `replies` holds the prompts from the panel that Claude Code has not taken or dropped yet. */
function linkOf($: EngineInterface, replies: string[]): Link {
  return {
    ...hostOf($),
    list: async (folder) => ((await $.fs.exists(folder)) ? (await $.fs.list(folder)).map(({ name }) => name) : []),
    post: (socketPath, url, body) => $.http.fetch(url, { method: "POST", body, socketPath }),
    async submit(prompt) {
      replies.push(prompt);
      try {
        return (await $.prompt.submit({ text: prompt, asUser: true })).drop === undefined;
      } finally {
        replies.splice(replies.indexOf(prompt), 1);
      }
    },
    waitSecond: () => $.process.run(["sleep", "1"]),
    after: (ms, run) => void $.clock.after(ms, run),
  };
}

/** Older releases may be unable to say. */
async function versionOf($: EngineInterface): Promise<string> {
  try {
    return (await $.session.version()).version;
  } catch {
    return "0";
  }
}

/** Claude Code shows an error for a hook that runs out of time. */
const SPARE_MS = 1000;

export function register(on: On): void {
  const companion = new Companion();
  const client = new Client();
  const replies: string[] = [];

  // Claude Code takes only one hook without a matcher for each event.
  on("session.start", { isInteractive: true }, async ($, e, next) => {
    client.start(linkOf($, replies), await versionOf($), { takesReplies: true });
    return next(e);
  });

  // Anthropic's chat panel starts as `claude -p` does. There, an open poll of the inbox would hold up the next prompt.
  on("session.start", { isInteractive: false }, async ($, e, next) => {
    if ((await $.env.get("CLAUDE_CODE_ENTRYPOINT")) === "claude-vscode")
      client.start(linkOf($, replies), await versionOf($), { takesReplies: false });
    return next(e);
  });

  // This event names the mode, and comes only once a reply has left the queue.
  on("classic.UserPromptSubmit", async ($, e, next) => {
    const result = await next(e);
    if (e.agent_id || !replies.includes(e.prompt)) return result;
    const notes = await companion.react(hostOf($), async (context) => [
      ...noteOnModeSwitch(context, e.permission_mode === "plan"),
      ...(await onUserPrompt(context, e.prompt, e.cwd)),
    ]);
    return notes?.length ? { ...result, additionalContext: [...(result.additionalContext ?? []), ...notes] } : result;
  });

  on("tool.call", (_$, e, next) =>
    e.agentId ? next(e) : client.during(e.tool_use_id, e.tool, fields(e), () => next(e)),
  );

  on("tool.check", async (_$, e, next) => {
    const result = await next(e);
    if (e.tool_use_id) client.explain(e.tool_use_id, result);
    return result;
  });

  on("classic.PermissionRequest", async ($, e, next) => {
    const result = await next(e);
    // The user's own hooks come first. Holding a subagent's request would hide its dialog.
    if (result.decision || e.agent_id) return result;
    const decision = await client.decide({
      tool: e.tool_name,
      input: fields(e.tool_input),
      link: linkOf($, replies),
      canWait: () => !next.signal.aborted && next.budget.remainingMs > SPARE_MS,
    });
    return decision ? { ...result, decision } : result;
  });

  registerPlanHooks(on, companion);
}
