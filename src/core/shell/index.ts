import { memoizeRecent } from "../base/memoize";
import { bash } from "./bash";
import type { Invocation, ShellReader, SimpleCommand } from "./commands";
import { powershell } from "./powershell";

export type { Invocation, ShellWord, SimpleCommand } from "./commands";

export const SHELLS = ["bash", "powershell"] as const;
export type Shell = (typeof SHELLS)[number];

const SCRIPTS_CACHED = 4000;

const cached = (reader: ShellReader): ShellReader => ({
  ...reader,
  simpleCommandsIn: memoizeRecent(reader.simpleCommandsIn, SCRIPTS_CACHED),
});

const READERS: Record<Shell, ShellReader> = { bash: cached(bash), powershell: cached(powershell) };

/**
 * The programs that a script runs, in order. One that is too long or has a syntax error runs none. Functions and quoted
 * scripts are not entered, and only the variables that the script itself sets are seen.
 */
export const invocationsIn = (script: string, shell: Shell, cwd: string | null): Invocation[] =>
  READERS[shell].invocationsIn(script, cwd);

/** The commands of a script that may be cut short, as far as it can be read. */
export const simpleCommandsIn = (script: string, shell: Shell): SimpleCommand[] =>
  READERS[shell].simpleCommandsIn(script);

/** Leaves out the text of here-documents and here-strings, which is data. */
export const withoutInlineFiles = (script: string, shell: Shell): string => READERS[shell].withoutInlineFiles(script);
