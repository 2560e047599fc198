// The companion with answering: a bundle of its own, which is installed only for a user who has opted in.
import type { EngineInterface, On } from "claude-code";
import { fields } from "../../core/fields";
import { Companion } from "../companion";
import { onUserPrompt } from "../prompts";
import { hostOf, registerPlanHooks } from "../register";
import { Client } from "./client";
import type { Link } from "./link";

function linkOf($: EngineInterface, companion: Companion): Link {
  return {
    ...hostOf($),
    list: async (folder) => ((await $.fs.exists(folder)) ? (await $.fs.list(folder)).map(({ name }) => name) : []),
    post: (socketPath, url, body) => $.http.fetch(url, { method: "POST", body, socketPath }),
    async submit(prompt) {
      // The companion's `prompt.submit` hook does not take its own prompts for the user's.
      await companion.react(hostOf($), async (context) => onUserPrompt(context, prompt, await $.session.cwd()));
      return (await $.prompt.submit({ text: prompt, asUser: true })).drop === undefined;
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

  // Claude Code takes only one hook without a matcher for each event.
  on("session.start", { isInteractive: true }, async ($, e, next) => {
    client.start(linkOf($, companion), e.isInteractive, await versionOf($));
    return next(e);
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
      link: linkOf($, companion),
      canWait: () => !next.signal.aborted && next.budget.remainingMs > SPARE_MS,
    });
    return decision ? { ...result, decision } : result;
  });

  registerPlanHooks(on, companion);
}
