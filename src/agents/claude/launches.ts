// Finds a session's terminal by the command that runs there, where process ancestry cannot.
import type { Registration } from "../../core/session/registry";
import { invocationsIn } from "../../core/shell";

/** A command line that is still running in a terminal. */
export interface RunningCommand {
  line: string;
  startedAt: number;
}

/** From a command's start to Claude Code's registering, which may wait for the dialog on trusting the folder. */
const LONGEST_START_MS = 60_000;

/** The arguments that a line gives to `claude`, if it runs that. */
const argumentsIn = (line: string): string[] | undefined =>
  invocationsIn(line, "bash", null)
    .find(({ program }) => program === "claude")
    ?.args.map(({ text }) => text);

export function attachesTo({ line }: RunningCommand, job: string): boolean {
  const [verb, id] = argumentsIn(line) ?? [];
  return verb === "attach" && id === job;
}

/**
 * The command that started each process, by pid. A script that Git Bash starts, as npm's `claude` is, has a parent that
 * has ended, so only the times tie the two. A process that either of two commands could have started gets neither.
 */
export function launchesOf<Command extends RunningCommand>(
  processes: readonly Pick<Registration, "pid" | "startedAt">[],
  commands: readonly Command[],
): Map<number, Command> {
  const unclaimed = new Set(commands.filter(({ line }) => argumentsIn(line)));
  const launches = new Map<number, Command>();
  for (const { pid, startedAt } of processes.toSorted((a, b) => a.startedAt - b.startedAt)) {
    const [only, another] = [...unclaimed].filter(
      (command) => command.startedAt <= startedAt && startedAt - command.startedAt <= LONGEST_START_MS,
    );
    if (only === undefined || another !== undefined) continue;
    launches.set(pid, only);
    unclaimed.delete(only);
  }
  return launches;
}
