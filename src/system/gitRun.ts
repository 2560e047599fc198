// Runs git so that it writes nothing, asks nothing and contacts no remote.

import { bytesOfSync, type Command, outputOf, type RunOptions } from "./run";

const TIME_LIMIT_MS = 20_000;
const OUTPUT_LIMIT = 256 * 1024 * 1024;

/** `git status` would refresh the index and start a file monitor, and a partial clone would fetch. */
const gitIn = (folder: string, args: readonly string[]): Command => [
  "git",
  ...["-C", folder, "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"],
  ...args,
];
const optionsWith = (input: string): RunOptions => ({
  input,
  timeout: TIME_LIMIT_MS,
  maxBuffer: OUTPUT_LIMIT,
  env: {
    ...process.env,
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_DIR: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_WORK_TREE: undefined,
  },
});

export const git = (folder: string, args: readonly string[], input = ""): Promise<string> =>
  outputOf(gitIn(folder, args), optionsWith(input));

/** For a question that git answers with an error where there is nothing, as for a repository with no commit yet. */
export const gitOrNothing = (folder: string, args: readonly string[], input = ""): Promise<string> =>
  git(folder, args, input).catch((error) => (typeof error.code === "number" ? "" : Promise.reject(error)));

export const gitSync = (folder: string, args: readonly string[], options: RunOptions = {}): Buffer =>
  bytesOfSync(gitIn(folder, args), { ...optionsWith(""), ...options });

export const linesIn = (output: string, end = "\n"): string[] => output.split(end).filter(Boolean);

/** Git writes zeros for an object that does not exist. */
export const idOrNull = (id = ""): string | null => (/^0*$/.test(id) ? null : id);

export const since = (milliseconds: number): string => `--since=@${Math.max(1e9, Math.floor(milliseconds / 1000) - 1)}`;
