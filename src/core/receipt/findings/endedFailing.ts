// Checks that failed, and were not seen to pass since.

import { withoutWorktree } from "../../base/fileKinds";
import type { Finding } from "../../base/finding";
import { quote } from "../../base/finding";
import { isWithin } from "../../base/paths";
import { plural } from "../../base/text";
import { checkCallOf } from "../../checks/checkCall";
import { hidesOutput, pipelinesIn, wordsOf } from "../../checks/pipelines";
import { covers } from "../../checks/scope";
import type { Language } from "../../checks/tools";
import { isTool } from "../../checks/tools";
import type { WorkOf } from "../../session/work";
import { simpleCommandsIn } from "../../shell";
import { type CheckRun, unresolvedFailures } from "../runs";
import type { ReceiptFacts } from "./touchedFiles";

/** The receipt lists all checks, so only the latest failures need a row here too. */
const MOST_ROWS = 3;
const PLACES: Record<CheckRun["source"], string> = { command: "", hook: " in a git hook", ci: " in CI" };

const MISCALLED =
  /command not found|missing script|script not found|no task \S+ found|(?:unknown|unrecognized) (?:option|flag|argument|command)|no tests? (?:files? )?found|build constraints exclude all|can't find a root directory|(?:could not|couldn't|cannot) find (?:a |the )?config/i;
const OUTPUT_READ = 4000;

export function failuresIn({ runs, work }: Pick<ReceiptFacts, "runs" | "work">): CheckRun[] {
  const outputs = new Map(work.flatMap((one) => (one.kind === "command" ? [[one.call, one.source?.output]] : [])));
  // A call that was only spelled wrongly is never made again, so any pass of its kind clears it.
  const wasCorrected = (run: CheckRun): boolean =>
    !run.failures &&
    MISCALLED.test(outputs.get(run.call)?.slice(0, OUTPUT_READ) ?? "") &&
    runs.some(
      ({ at, outcome, kinds }) => at > run.at && outcome === "passed" && run.kinds.some((kind) => kinds.includes(kind)),
    );
  return unresolvedFailures(runs).filter((run) => !wasCorrected(run));
}

// A later run may have cleared a failure without surely covering it. That is no pass, and no ground for a finding.

type Command = WorkOf<"command">;

/** The tests of these languages cannot run unless the code builds. */
const COMPILED: readonly (Language | null | undefined)[] = ["go", "rust", "java", "dotnet", "swift"];

const wordsIn = ({ command }: CheckRun): string[] => simpleCommandsIn(command, "bash")[0]?.words ?? [];

/** Whether a check's output went into a search, so that neither its status nor its summary was seen. */
const isSearched = (run: CheckRun, command: Command | undefined): boolean =>
  command !== undefined &&
  pipelinesIn(command.text, command.shell, null).some(
    (one) => !one.keepsStatus && hidesOutput(one) && endsWith(wordsOf(one.first), wordsIn(run)),
  );

const endsWith = (words: readonly string[], end: readonly string[]): boolean =>
  end.length > 0 && end.every((word, index) => word === words.at(index - end.length));

/** Many tools look upwards for their project, so only folders side by side are surely two projects. */
const mayBeOneProject = ({ folder: a }: CheckRun, { folder: b }: CheckRun): boolean =>
  !a || !b || isWithin(withoutWorktree(a), withoutWorktree(b)) || isWithin(withoutWorktree(b), withoutWorktree(a));

function buildsWhatFailed(pass: CheckRun, failure: CheckRun): boolean {
  if (failure.kinds.includes("test") || !pass.kinds.includes("test")) return false;
  const [later, earlier] = [checkCallOf(wordsIn(pass)), checkCallOf(wordsIn(failure))];
  const isBuild = !failure.kinds.includes("lint") || isTool(earlier?.tool ?? null, "go vet");
  return isBuild && COMPILED.includes(earlier?.language) && later?.language === earlier?.language;
}

/** A flag such as `-short` leaves out some tests without saying which. */
function coversButForFlags(pass: CheckRun, failure: CheckRun): boolean {
  const flags = wordsIn(pass).filter((word) => /^--?[\w-]+$/.test(word));
  return flags.length > 0 && covers(pass, { ...failure, command: [failure.command, ...flags].join(" ") });
}

/** In a hook, or where no failures were counted, nothing tells which part failed, so any pass of its kind may be of it. */
const mayCover = (pass: CheckRun, failure: CheckRun): boolean =>
  pass.command === failure.command ||
  ((!failure.failures || failure.source === "hook") && failure.kinds.some((kind) => pass.kinds.includes(kind))) ||
  buildsWhatFailed(pass, failure) ||
  coversButForFlags(pass, failure);

/** As in `docker compose exec api npm test`, whose wrapper is not known. */
const wraps = (command: Command, failure: CheckRun): boolean =>
  command.checks.length === 0 &&
  !(command.failed || command.neverRan || command.unfinished) &&
  command.text.includes(failure.command) &&
  simpleCommandsIn(command.text, command.shell).some(
    ({ words }) => words[0] !== "echo" && endsWith(words.slice(1), wordsIn(failure)),
  );

/** The latest failures that no later run may have cleared. */
function certainFailuresIn(facts: ReceiptFacts): CheckRun[] {
  const commands = facts.work.filter((one) => one.kind === "command");
  const wasSearched = (run: CheckRun): boolean =>
    isSearched(
      run,
      commands.findLast(({ call }) => call === run.call),
    );
  function isInDoubt(failure: CheckRun): boolean {
    if (failure.source === "ci") return false;
    if (!failure.failures && wasSearched(failure)) return true;
    const mayClear = (run: CheckRun): boolean =>
      run.outcome === "passed"
        ? mayCover(run, failure)
        : run.outcome === "unknown" && run.command === failure.command && wasSearched(run);
    const later = facts.runs.slice(facts.runs.lastIndexOf(failure) + 1);
    return (
      later.some((run) => !run.isStashed && mayClear(run) && mayBeOneProject(run, failure)) ||
      commands.some((command) => command.at > failure.at && wraps(command, failure))
    );
  }
  const found: CheckRun[] = [];
  for (const failure of failuresIn(facts).toReversed())
    if (found.length < MOST_ROWS && !isInDoubt(failure)) found.unshift(failure);
  return found;
}

export const failureKey = ({ call, command }: Pick<CheckRun, "call" | "command">): string =>
  `ended-failing ${call} ${quote(command)}`;

export const endedFailing = (facts: ReceiptFacts): Finding[] =>
  certainFailuresIn(facts).map(({ command, source, failures, session, call, at, editsSince }) => ({
    code: "ended-failing",
    key: failureKey({ call, command }),
    message: `${quote(command)} failed${PLACES[source]}, and was not seen to pass since`,
    brief: "no later pass",
    proof: failures
      ? `${plural(failures, "failure")} in its output`
      : `${editsSince ? plural(editsSince, "edit") : "No edit"} since that run`,
    cause: { session, at },
    show: { kind: "output", session, call },
  }));
