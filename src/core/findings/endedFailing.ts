// Checks that failed, and were not seen to pass since.
import { type CheckRun, unresolvedFailures } from "../checks/runs";
import type { Finding } from "../progress/tracked";
import { plural } from "../text";
import type { ReceiptFacts } from "./receiptFacts";
import { quote } from "./wording";

/** The receipt lists all checks, so only the latest failures need a row here too. */
const MOST_ROWS = 3;
const PLACES: Record<CheckRun["source"], string> = { command: "", hook: " in a git hook", ci: " in CI" };

export const endedFailing = ({ runs }: ReceiptFacts): Finding[] =>
  unresolvedFailures(runs)
    .slice(-MOST_ROWS)
    .map(({ command, source, failures, session, call }) => ({
      code: "ended-failing",
      key: `ended-failing ${call} ${quote(command)}`,
      message: `${quote(command)} failed${PLACES[source]}, and was not seen to pass since`,
      proof: failures ? `${plural(failures, "failure")} in its output` : "Its last known result is a failure",
      show: { kind: "output", session, call },
    }));
