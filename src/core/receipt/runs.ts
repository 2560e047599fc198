import { isScratch } from "../base/fileKinds";
import { isMarkdown } from "../base/paths";
import type { Check } from "../checks/check";
import { checkCallOf } from "../checks/checkCall";
import { gitArguments } from "../checks/runners";
import { Coverage, checkKey } from "../checks/scope";
import type { SessionWork, WorkOf } from "../session/work";
import { justBefore } from "../session/work";
import { simpleCommandsIn } from "../shell";
import { lineOf, targetsOf } from "../shell/commandKinds";
import { hookSkipsBy } from "./hookSkips";

// The work that makes an earlier run of a check stale.

const PROSE =
  /\.(?:mdx|rst|adoc|png|jpe?g|gif|log)$|(?:^|[\\/])(?:README|LICEN[CS]E|CHANGELOG|NOTICE|docs?[\\/][^\\/]+\.txt)$/i;
/** This quick test spares most commands a parse. */
const MAY_WRITE = /\b(?:sed|perl|cp|tee|patch)\s|>(?!&| ?\/dev\/)/;
/** `mv` and `rm` are counted among a command's moves, and the others write no text. */
const WRITES_NO_CODE = /^(?:(?:git )?(?:mv|rm)|mkdir|touch) /;
const FILE_NAME = /^[^-$].*\.[a-z]\w*$/i;
/** Saved output and spare copies are no code. */
const OUTPUT_OR_COPY = /\.(?:txt|out|err|tmp|bak|orig|diff|patch)$/;

export const affectsChecks = (path: string): boolean => !isMarkdown(path) && !PROSE.test(path);

/** Where git cannot be asked, the files that a command wrote itself, as `sed -i` and `>` do. */
export function filesWrittenBy({ text, shell, neverRan, isSeen }: WorkOf<"command">): string[] {
  if (neverRan || isSeen || !MAY_WRITE.test(text)) return [];
  return simpleCommandsIn(text, shell)
    .filter((command) => !WRITES_NO_CODE.test(lineOf(command)))
    .flatMap(targetsOf)
    .filter((word) => FILE_NAME.test(word) && !isScratch(word) && !OUTPUT_OR_COPY.test(word));
}

export function codeChangesBy(work: SessionWork): number {
  if (work.kind === "edit") return Number(affectsChecks(work.path) && !work.isUndated);
  if (work.kind === "outside") return Number(affectsChecks(work.path));
  if (work.kind !== "command") return 0;
  const moved = work.moves.filter(({ from, to }) => affectsChecks(from) || affectsChecks(to ?? from));
  return moved.length + new Set(filesWrittenBy(work).filter(affectsChecks)).size;
}

// The checks that ran while the work was put aside with `git stash`, and so say nothing of it.

type Step = Check | "stash" | "restore";

/** In the script's order. Checks that its text does not show, because it is cut short, come last. */
function stepsOf({ text, shell, checks }: WorkOf<"command">): Step[] {
  if (!text.includes("stash")) return checks;
  const left = [...checks];
  const steps = simpleCommandsIn(text, shell).flatMap((command): Step | Step[] => {
    const [verb, action = "push"] = gitArguments(command.words);
    if (verb === "stash" && (action === "pop" || action === "apply")) return "restore";
    if (verb === "stash" && (action === "push" || action === "save" || action.startsWith("-"))) return "stash";
    const call = checkCallOf(command.words);
    return call === null || call.kinds?.length === 0 ? [] : left.splice(0, 1);
  });
  return [...steps, ...left];
}

/** A stash may be left for good, so the runs of later calls count as stashed only once it is restored. */
function stashedChecksIn(work: readonly SessionWork[]): Set<Check> {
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

/** A check in the course of the work. */
export interface CheckRun extends Check {
  session: string;
  call: string;
  at: number;
  /** How often code was changed after it. With any, it is stale. */
  editsSince: number;
  /** The check ran on the code as it was before the work, so it is neither a failure nor clears one. */
  isStashed?: true;
}

type MaybeStashed = Check & Pick<CheckRun, "isStashed">;

/** A hook may pass in silence, so a commit or push that goes through with its hooks on is a pass of one that failed. */
function hooksPassedBy(
  work: SessionWork,
  next: SessionWork | undefined,
  hooks: ReadonlyMap<string, CheckRun>,
): Check[] {
  if (work.kind !== "command" || hooks.size === 0) return [];
  const verbs = [next?.kind === "commit" && next.at === work.at && "commit", work.pushed.length > 0 && "push"];
  const went = verbs.flatMap((verb) =>
    verb && !hookSkipsBy(work).some((skip) => skip.verb === verb) ? `git ${verb}` : [],
  );
  return [...hooks.values()]
    .filter(({ command, outcome, call }) => outcome === "failed" && call !== work.call && went.includes(command))
    .map(({ command, folder, kinds, source }) => ({
      command,
      folder,
      kinds,
      source,
      outcome: "passed",
      failures: null,
    }));
}

/** Every run, from all sources, the oldest first. */
export function checkRunsIn(work: readonly SessionWork[]): CheckRun[] {
  const runs: CheckRun[] = [];
  const latestHooks = new Map<string, CheckRun>();
  const add = (run: CheckRun): void => {
    runs.push(run);
    if (run.source === "hook") latestHooks.set(`${run.command} ${run.kinds}`, run);
  };
  const stashed = stashedChecksIn(work);
  let [changes, changesByCall] = [0, 0];
  for (const [index, one] of work.entries()) {
    const own = codeChangesBy(one);
    // What a command changed is logged just before it, and so before its checks unless their order says otherwise.
    const previous = work[index - 1];
    changesByCall =
      own + (previous && previous.kind !== "command" && previous.at >= justBefore(one.at) ? changesByCall : 0);
    changes += own;
    if (one.kind !== "command") continue;
    const placed = (check: Check): CheckRun => ({
      session: one.session,
      call: one.call,
      at: one.at,
      editsSince: (check.precedesWrite ? changesByCall : 0) - changes,
      ...check,
      ...(stashed.has(check) && { isStashed: true }),
    });
    for (const check of one.checks) add(placed(check));
    for (const check of hooksPassedBy(one, work[index + 1], latestHooks)) add(placed(check));
  }
  for (const run of runs) run.editsSince += changes;
  return runs;
}

/** The latest run of each distinct check of the agent's own. */
export function latestRuns<Run extends MaybeStashed>(runs: readonly Run[]): Run[] {
  const own = runs.filter(({ source, isStashed }) => source === "command" && !isStashed);
  return [...new Map(own.map((run) => [checkKey(run), run])).values()];
}

/** The failed runs after which neither the same check nor a wider one passed. A repeated failure counts once. */
export function unresolvedFailures<Run extends MaybeStashed>(runs: readonly Run[]): Run[] {
  const later = new Coverage();
  const unresolved: Run[] = [];
  for (const run of runs.toReversed()) {
    if (run.outcome === "unknown" || run.isStashed) continue;
    if (run.outcome === "failed" && !later.covers(run)) unresolved.push(run);
    later.add(run);
  }
  return unresolved.reverse();
}
