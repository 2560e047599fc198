// The checks that ran while the work was put aside with `git stash`, and so say nothing of it.

import type { Check } from "../checks/check";
import { checkCallOf } from "../checks/checkCall";
import type { SessionWork, WorkOf } from "../session/work";
import { simpleCommandsIn } from "../shell";
import { lineOf } from "../shell/commandKinds";

const STASHES = /^git (?:-[Cc] \S+ ){0,8}stash(?: push| save| -|$)/;
const RESTORES = /^git (?:-[Cc] \S+ ){0,8}stash (?:pop|apply)\b/;

type Step = Check | "stash" | "restore";

/** In the script's order. Checks that its text does not show, because it is cut short, come last. */
function stepsOf({ text, shell, checks }: WorkOf<"command">): Step[] {
  if (!text.includes("stash")) return checks;
  const left = [...checks];
  const steps = simpleCommandsIn(text, shell).flatMap((command): Step | Step[] => {
    if (STASHES.test(lineOf(command))) return "stash";
    if (RESTORES.test(lineOf(command))) return "restore";
    const call = checkCallOf(command.words);
    return call === null || call.kinds?.length === 0 ? [] : left.splice(0, 1);
  });
  return [...steps, ...left];
}

/** A stash may be left for good, so the runs of later calls count as stashed only once it is restored. */
export function stashedChecksIn(work: readonly SessionWork[]): Set<Check> {
  const stashed = new Set<Check>();
  let open: { by: SessionWork; checks: Check[] } | null = null;
  for (const one of work) {
    // What is edited on top of a stash is new work.
    if (one.kind === "edit") open = null;
    if (one.kind !== "command" || one.neverRan) continue;
    for (const step of stepsOf(one)) {
      if (step === "stash") open = { by: one, checks: [] };
      else if (step === "restore") {
        for (const check of open?.checks ?? []) stashed.add(check);
        open = null;
      } else if (open?.by === one) stashed.add(step);
      else open?.checks.push(step);
    }
  }
  return stashed;
}
