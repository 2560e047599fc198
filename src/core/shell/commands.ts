// What a script is read into, whichever shell ran it.

export interface ShellWord {
  text: string;
  /** False when the shell expands it, so that only the start of its text can be relied on. */
  literal: boolean;
}

/** What a shell carries from one command to the next. Null stands for a value that cannot be read off the script. */
export interface Scope {
  cwd: string | null;
  env: ReadonlyMap<string, string | null>;
}

export type Operator = "|" | "&&" | "||" | ";" | "&" | ")";

export interface Invocation extends Scope {
  program: string;
  args: ShellWord[];
  /** What joins it to the next command. `)` ends a substitution. */
  followedBy: Operator;
  /** The program's output goes to a file or a variable, or its errors are thrown away. */
  redirectsOutput: boolean;
  /** In a branch it may not have run. A loop's exit status is that of its last run alone, and `!` inverts one. */
  within?: "branch" | "loop" | "negation";
}

/** One command of a script, as it is written. */
export interface SimpleCommand {
  /** Without leading variables. */
  words: string[];
  /** The files that its output is redirected to. */
  writesTo: string[];
}

export interface ShellReader {
  invocationsIn(script: string, cwd: string | null): Invocation[];
  simpleCommandsIn(script: string): SimpleCommand[];
  withoutInlineFiles(script: string): string;
}

export const SCRIPT_LIMIT = 100_000;
