import type { Result, Run } from "../session/events";
import { simpleCommandsIn } from "../shell";
import { lineOf, runsChecks, runsTests } from "../work/commandKinds";
import type { Check } from "./check";

/** The checks that a command set out to run, each with what came of it. */
export function readChecks({ command, shell }: Run, result: Result): Check[] {
  return simpleCommandsIn(command, shell)
    .filter(runsChecks)
    .map((part) => ({
      command: lineOf(part),
      kinds: [runsTests(part) ? "test" : "lint"],
      outcome: result.kind === "failed" ? "failed" : "unknown",
      failures: null,
      source: "command",
    }));
}
