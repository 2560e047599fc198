import { chooseConfigDir } from "./configDir";

const SESSION_ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** The id comes from a file's name and goes to a shell, so only a UUID will do. */
export function resumeCommand(session: string): string {
  if (!SESSION_ID.test(session)) throw new Error("That session cannot be resumed: its id is not a UUID.");
  return `claude --resume ${session}`;
}

/**
 * What a terminal's environment needs to reach `configDir`; null removes a variable. Naming the default
 * would move Claude Code's `.claude.json` into it, and lose the user's sign-in and trusted folders.
 */
export function environmentFor(configDir: string, inherited: string | undefined): Record<string, string | null> {
  if (chooseConfigDir(inherited) === configDir) return {};
  return { CLAUDE_CONFIG_DIR: configDir === chooseConfigDir() ? null : configDir };
}
