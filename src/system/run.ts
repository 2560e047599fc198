// Every program that Waypoint runs is started here: with no shell, no window and a limit on its time.
import { execFile, execFileSync } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";

export type Command = readonly [program: string, ...args: string[]];

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  timeout?: number;
  maxBuffer?: number;
  /** What the program reads. */
  input?: string;
}

const USUAL = { timeout: 10_000, windowsHide: true, encoding: "utf8" } as const;

/** Starting a program holds the thread, so each start waits for a turn of the event loop of its own. */
let turn: Promise<void> = Promise.resolve();

export async function outputOf([program, ...args]: Command, { input, ...options }: RunOptions = {}): Promise<string> {
  turn = turn.then(() => setImmediate());
  await turn;
  const running = promisify(execFile)(program, args, { ...USUAL, ...options });
  // A program that ends before it has read its input says why by its exit status.
  if (input !== undefined) running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}

export const bytesOfSync = ([program, ...args]: Command, options: RunOptions): Buffer =>
  execFileSync(program, args, { ...USUAL, ...options, encoding: null, stdio: ["pipe", "pipe", "ignore"] });
