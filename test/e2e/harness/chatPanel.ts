import { join } from "node:path";
import { PassThrough } from "node:stream";
import type { Query } from "@anthropic-ai/claude-agent-sdk";
import type { Home } from "./home";

/** Claude Code as Anthropic's chat panel runs it: through the Agent SDK, with that entry point. */
export class ChatPanel {
  id = "";
  /** The tools whose dialogs Claude Code has taken back. The host itself never answers one. */
  readonly withdrawn: string[] = [];
  private readonly prompts = new PassThrough({ objectMode: true });
  private query: Query;

  async start(home: Home): Promise<void> {
    const { query } = await import("@anthropic-ai/claude-agent-sdk");
    this.query = query({
      prompt: this.prompts,
      options: {
        cwd: home.workspace,
        env: home.environment,
        pathToClaudeCodeExecutable: join(home.path, "bin/claude-chat-panel"),
        systemPrompt: { type: "preset", preset: "claude_code" },
        settingSources: ["user", "project", "local"],
        permissionMode: "plan",
        canUseTool: (tool, _input, { signal }) =>
          new Promise((resolve) =>
            signal.addEventListener("abort", () => {
              this.withdrawn.push(tool);
              resolve({ behavior: "deny", message: "The dialog was closed." });
            }),
          ),
      },
    });
  }

  /** Sends a prompt, and gives the turn's last words. */
  async prompt(content: string): Promise<string> {
    this.prompts.write({ type: "user", message: { role: "user", content }, parent_tool_use_id: null });
    for (;;) {
      const { value } = await this.query.next();
      if (!value) throw new Error("Claude Code ended in mid-turn.");
      if (value.type !== "result") continue;
      this.id = value.session_id;
      return value.subtype === "success" ? value.result : value.errors.join("\n");
    }
  }

  end(): void {
    this.query?.close();
  }
}
