import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Home, shellQuote } from "./home";

/** The pinned copies of Claude Code: the one that Waypoint is developed against, and the oldest for the companion. */
const PACKAGES = { current: "@anthropic-ai/claude-code", oldest: "claude-code-oldest" };
export type Release = keyof typeof PACKAGES;

function executableOf(release: Release): string {
  const folder = join(__dirname, "../node_modules", PACKAGES[release]);
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin.claude);
}

const API_KEY = "scripted";

/** Puts the pinned Claude Code on the PATH as `claude`, past its first-run dialogs and talking to the scripted model. */
export function installClaude(home: Home, modelUrl: string, release: Release): void {
  home.write(
    ".claude.json",
    JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [API_KEY], rejected: [] },
      projects: { [home.workspace]: { hasTrustDialogAccepted: true } },
    }),
  );
  const variables = Object.entries({
    ...home.environment,
    TERM: "xterm-256color",
    COLORTERM: "truecolor",
    TMPDIR: home.path,
    ANTHROPIC_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  }).map(([name, value]) => shellQuote(`${name}=${value}`));
  const command = `${variables.join(" ")} ${shellQuote(executableOf(release))} "$@"`;
  // Without the terminal's own variables, Claude Code does not try to install its editor extension.
  home.install("claude", `exec env -i ${command}`);
  home.install("claude-chat-panel", `exec env -i CLAUDE_CODE_ENTRYPOINT=claude-vscode ${command}`);
}

/** A background session outlives its terminal. Claude Code's background service exits after the last one. */
export function stopBackgroundSessions(home: Home): void {
  const jobs = join(home.path, ".claude/jobs");
  if (!existsSync(jobs)) return;
  for (const job of readdirSync(jobs).filter((name) => existsSync(join(jobs, name, "state.json"))))
    execFileSync(join(home.path, "bin/claude"), ["stop", job], { env: home.environment, stdio: "pipe" });
}

/** Spares Claude Code its question about a folder other than the workspace. */
export function trustFolder(home: Home, folder: string): void {
  const config = JSON.parse(readFileSync(join(home.path, ".claude.json"), "utf8"));
  config.projects[folder] = { hasTrustDialogAccepted: true };
  home.write(".claude.json", JSON.stringify(config));
}
