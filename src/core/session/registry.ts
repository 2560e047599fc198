/** A Claude Code process, as its file in the live registry describes it. Files of dead processes never get this far. */
export interface Registration {
  session: string;
  pid: number;
  cwd: string;
  /** False when there is no way to tell whether the process lives, as from outside its container. */
  verified: boolean;
  /** `background`: the turn is over and a shell command runs on. `menu`: the user opened one. */
  activity: "starting" | "busy" | "background" | "idle" | "menu" | "permission" | "question";
  /** `program`: a `claude -p` run or an SDK's. `editor`: Claude Code's own panel. */
  driver: "terminal" | "editor" | "program";
  /** Claude Code's. */
  version: string | null;
  startedAt: number;
  changedAt: number;
}
