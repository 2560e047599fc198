// How a session's latest work ended.
import type { Check } from "../checks/check";
import { checkRunsIn } from "../checks/runs";
import { failuresIn } from "../findings/endedFailing";
import type { JoinedSession } from "./joined";
import type { Session } from "./session";

export type FailedCheck = Pick<Check, "command" | "kinds">;

/** Null while a turn or its subagents go on, and after the user has interrupted it. */
export function turnEndOf({ main: { turn }, registration }: JoinedSession): number | null {
  if (!("at" in turn) || registration?.activity === "busy") return null;
  if (registration?.activity === "background" && turn.background) return null;
  // Old versions do not record the end of a turn.
  return turn.kind === "failed" || turn.over || registration?.activity === "idle" ? turn.at : null;
}

/** Remembered, because each scan asks it of every session. */
const known = new WeakMap<Session, { revision: string; check: FailedCheck | null }>();

/** The latest check that failed and was not seen to pass since. Null too for a session whose work is not logged. */
export function failedCheckOf({ id, main, subagents, revision }: JoinedSession): FailedCheck | null {
  if (!main.logsWork) return null;
  const before = known.get(main);
  if (before?.revision === revision) return before.check;
  const work = [main, ...subagents]
    .flatMap((one) => one.work)
    .map((one) => ({ ...one, session: id }))
    .sort((a, b) => a.at - b.at);
  const run = failuresIn({ runs: checkRunsIn(work), work }).at(-1);
  const check = run ? { command: run.command, kinds: run.kinds } : null;
  known.set(main, { revision, check });
  return check;
}
