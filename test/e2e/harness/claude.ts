import { join } from "node:path";
import { type Home, shellQuote } from "./home";

const PINNED_CLI = join(__dirname, "../node_modules/.bin/claude");
const API_KEY = "scripted";

/** Puts the pinned Claude Code on the PATH as `claude`, past its first-run dialogs and talking to the scripted model. */
export function installClaude(home: Home, modelUrl: string): void {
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
  // Without the terminal's own variables, Claude Code does not try to install its editor extension.
  home.install("claude", `exec env -i ${variables.join(" ")} ${shellQuote(PINNED_CLI)} "$@"`);
}
