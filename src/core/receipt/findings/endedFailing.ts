// Checks that failed, and were not seen to pass since.

import type { Finding } from "../../base/finding";
import { quote } from "../../base/finding";
import { plural } from "../../base/text";
import type { CommandText, WorkOf } from "../../session/work";
import { type CheckRun, unresolvedFailures } from "../runs";
import type { ReceiptFacts } from "./touchedFiles";

/** The receipt lists all checks, so only the latest failures need a row here too. */
const MOST_ROWS = 3;
const PLACES: Record<CheckRun["source"], string> = { command: "", hook: " in a git hook", ci: " in CI" };

const MISCALLED =
  /command not found|missing script|script not found|no task \S+ found|(?:unknown|unrecognized) (?:option|flag|argument|command)|no tests? (?:files? )?found|build constraints exclude all|can't find a root directory|(?:could not|couldn't|cannot) find (?:a |the )?config/i;
const OUTPUT_READ = 4000;

export function failuresIn(
  { runs, work }: Pick<ReceiptFacts, "runs" | "work">,
  textOf = ({ source }: WorkOf<"command">): CommandText | undefined => source,
): CheckRun[] {
  const commands = new Map(work.flatMap((one) => (one.kind === "command" ? [[one.call, one] as const] : [])));
  const outputOf = ({ call }: CheckRun): string => {
    const command = commands.get(call);
    return (command && textOf(command)?.output) ?? "";
  };
  // A call that was only spelled wrongly is never made again, so any pass of its kind clears it.
  const wasCorrected = (run: CheckRun): boolean =>
    !run.failures &&
    MISCALLED.test(outputOf(run).slice(0, OUTPUT_READ)) &&
    runs.some(
      ({ at, outcome, kinds }) => at > run.at && outcome === "passed" && run.kinds.some((kind) => kinds.includes(kind)),
    );
  return unresolvedFailures(runs).filter((run) => !wasCorrected(run));
}

export const failureKey = ({ call, command }: Pick<CheckRun, "call" | "command">): string =>
  `ended-failing ${call} ${quote(command)}`;

export const endedFailing = (facts: ReceiptFacts): Finding[] =>
  failuresIn(facts)
    .slice(-MOST_ROWS)
    .map(({ command, source, failures, session, call, at }) => ({
      code: "ended-failing",
      key: failureKey({ call, command }),
      message: `${quote(command)} failed${PLACES[source]}, and was not seen to pass since`,
      proof: failures ? `${plural(failures, "failure")} in its output` : "Its last known result is a failure",
      cause: { session, at },
      show: { kind: "output", session, call },
    }));
