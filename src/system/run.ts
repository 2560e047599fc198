// Every program that Waypoint runs is started here: with no shell, no window and a limit on its time.
import { execFile, execFileSync } from "node:child_process";
import { promisify } from "node:util";

export type Command = readonly [program: string, ...args: string[]];

interface Options {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  timeout?: number;
}

const USUAL = { timeout: 10_000, windowsHide: true, encoding: "utf8" } as const;

export const outputOf = async ([program, ...args]: Command, options: Options = {}): Promise<string> =>
  (await promisify(execFile)(program, args, { ...USUAL, ...options })).stdout;

export const outputOfSync = ([program, ...args]: Command, options: Options = {}): string =>
  execFileSync(program, args, { ...USUAL, ...options, stdio: ["ignore", "pipe", "ignore"] });
