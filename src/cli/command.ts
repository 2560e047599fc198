export interface Command {
  usage: string;
  summary: string;
  /** Gives the exit code. */
  run(args: string[]): number | Promise<number>;
}

/** A mistake in the arguments, or input that cannot be read. It is printed without a stack, and the exit code is 2. */
export class UsageError extends Error {}
