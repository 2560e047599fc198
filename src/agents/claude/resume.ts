import { chooseConfigDir } from "./configDir";

const SESSION_ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const JOB_ID = /^[0-9a-f]+$/i;

/** The id comes from a file's name and goes to a shell, so only a UUID will do. */
export function resumeCommand(session: string): string {
  if (!SESSION_ID.test(session)) throw new Error("That session cannot be resumed: its id is not a UUID.");
  return `claude --resume ${session}`;
}

/** Opens a background session, which `--resume` refuses while it runs. The id comes from a file and goes to a shell. */
export function attachCommand(job: string | null): string {
  if (job === null || !JOB_ID.test(job))
    throw new Error("That session has no valid job id. Find it with claude agents.");
  return `claude attach ${job}`;
}

export const CHAT_EXTENSION = "anthropic.claude-code";

/** Focuses or resumes a session's tab in Anthropic's extension. `scheme` is the editor's own. Other text could add a `prompt`. */
export function extensionLink(scheme: string, session: string): string {
  if (!SESSION_ID.test(session)) throw new Error("That session cannot be opened: its id is not a UUID.");
  return `${scheme}://${CHAT_EXTENSION}/open?session=${session}`;
}

/**
 * What a terminal's environment needs to reach `configDir`; null removes a variable. Naming the default
 * would move Claude Code's `.claude.json` into it, and lose the user's sign-in and trusted folders.
 */
export function environmentFor(configDir: string, inherited: string | undefined): Record<string, string | null> {
  if (chooseConfigDir(inherited) === configDir) return {};
  return { CLAUDE_CONFIG_DIR: configDir === chooseConfigDir() ? null : configDir };
}
