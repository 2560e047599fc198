/** A Claude Code process, as its file in the live registry describes it. Files of dead processes never get this far. */
export interface Registration {
  session: string;
  pid: number;
  cwd: string;
  /** False when there is no way to tell whether the process lives, as from outside its container. */
  verified: boolean;
  /** The process is stopped, as by Ctrl+Z. Windows has no such state. */
  isSuspended?: true;
  /** `background`: the turn is over and a shell command runs on. `menu`: a menu or a notice is open. */
  activity: "starting" | "busy" | "background" | "idle" | "menu" | "permission" | "question";
  /**
   * `background`: a job of the agent view, which has no terminal. `vscode`: Anthropic's extension. `editor`: another
   * app's panel. `program`: a `claude -p` run or an SDK's.
   */
  driver: "terminal" | "background" | "vscode" | "editor" | "program";
  /** A background job's short id. */
  job: string | null;
  /** What a background job says that it is blocked on. */
  needs?: string;
  /** The live process of the terminal that moved this session to the background. */
  parkedPid: number | null;
  /** True for a background job that no terminal shows. */
  offScreen: boolean;
  /** Claude Code's. */
  version: string | null;
  startedAt: number;
  changedAt: number;
}

export const hasTerminalInterface = ({ driver }: Registration): boolean =>
  driver === "terminal" || driver === "background";
