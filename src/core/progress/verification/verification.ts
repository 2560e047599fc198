import { memoizeRecent } from "../../base/memoize";
import { resolveFrom } from "../../base/paths";
import { maskSecrets } from "../../base/secrets";
import type { Check, Outcome } from "../../checks/check";
import { checkCallOf } from "../../checks/checkCall";
import { pipelinesIn, wordsOf } from "../../checks/pipelines";
import { commandLine } from "../../checks/readChecks";
import { covers } from "../../checks/scope";
import type { Plan } from "../../plan/plan";
import type { Reviewed } from "../../receipt/review/reviewed";
import { type CheckRun, checkRunsIn, codeChangesBy, latestRuns, unresolvedFailures } from "../../receipt/runs";
import type { SessionWork, WorkOf } from "../../session/work";
import { simpleCommandsIn } from "../../shell";
import type { PlannedCommand } from "./commands";
import { itemKey, readItems } from "./readItems";

// What a plan's work says of one of its commands.

type LastRun = Pick<CheckRun, "outcome" | "failures" | "editsSince" | "session" | "call" | "at">;

const WORKTREE = /^.*[\\/]\.?worktrees[\\/][^\\/]+/;

/** A worktree inside the project stands for the project. */
const rootOf = ({ folder }: Check, cwd: string): string => WORKTREE.exec(folder ?? "")?.[0] ?? cwd;

/** A wider run that passes vouches for the command. One that fails may have failed elsewhere. */
function lastCheckRun({ words, folder }: PlannedCommand, runs: readonly CheckRun[], cwd: string): LastRun | null {
  const command = maskSecrets(commandLine(words));
  // Nothing tells what a script such as `verify` takes in, so only the script itself counts.
  const kinds = checkCallOf(words)?.kinds ?? null;
  const plannedIn = memoizeRecent(
    (root): Check => ({
      command,
      folder: resolveFrom(root, folder || "."),
      kinds: kinds ?? [],
      outcome: "unknown",
      failures: null,
      source: "command",
    }),
    runs.length,
  );
  const planned = (run: Check): Check => plannedIn(rootOf(run, cwd));
  const related = runs.filter((run) => kinds !== null || run.command === command);
  const isPart = (run: Check): boolean => run.command === command || covers(planned(run), run);
  const whole = related.filter((run) => covers(run, planned(run)));
  const last = whole.findLast((run) => run.outcome === "passed" || (run.outcome === "failed" && isPart(run)));
  const failure = unresolvedFailures(related).findLast((run) => covers(planned(run), run));
  if (failure && (last === undefined || failure.at >= last.at)) return failure;
  const latest = whole.at(-1);
  // A run that says nothing takes nothing from one on the same code.
  if (latest === undefined || last?.editsSince === latest.editsSince) return last ?? null;
  return { ...latest, outcome: "unknown", failures: null };
}

/** The record has only the exit status of the whole script. */
function outcomeIn({ text, shell, failed, unfinished }: WorkOf<"command">, line: string): Outcome {
  const pipelines = pipelinesIn(text, shell, null).filter(({ first }) => first.program !== "cd");
  const rest = pipelines.slice(pipelines.findLastIndex(({ first }) => commandLine(wordsOf(first)) === line));
  if (unfinished || !rest[0]?.keepsStatus || rest.at(-1)?.followedBy === "&") return "unknown";
  if (failed) return pipelines.length === 1 ? "failed" : "unknown";
  return rest.slice(0, -1).every(({ followedBy }) => followedBy === "&&") ? "passed" : "unknown";
}

function lastOtherRun({ words }: PlannedCommand, work: readonly SessionWork[]): LastRun | null {
  const line = maskSecrets(commandLine(words));
  const index = work.findLastIndex(
    (one) =>
      one.kind === "command" &&
      !one.neverRan &&
      one.text.includes(words[0] ?? "") &&
      simpleCommandsIn(one.text, one.shell).some((command) => commandLine(command.words) === line),
  );
  const run = work[index];
  if (run?.kind !== "command") return null;
  const editsSince = work.slice(index + 1).reduce((sum, one) => sum + codeChangesBy(one), 0);
  return { ...run, outcome: outcomeIn(run, line), failures: null, editsSince };
}

/** Gives the run that decides a command's state, or null if it never ran. */
function lastRunsIn(work: readonly SessionWork[], cwd: string): (command: PlannedCommand) => LastRun | null {
  const all = checkRunsIn(work.filter((one) => one.kind !== "command" || !one.neverRan));
  const latest = new Set(latestRuns(all));
  const runs = all.filter((run) => latest.has(run)).map((run) => ({ ...run, folder: run.folder ?? cwd }));
  return (command) => {
    const run = command.isCheck ? lastCheckRun(command, runs, cwd) : lastOtherRun(command, work);
    if (run === null) return null;
    const { outcome, failures, editsSince, session, call, at } = run;
    return { outcome, failures, editsSince, session, call, at };
  };
}

/** One row of a plan's verification list. */
export type VerificationItem = { line: number; text: string } & (
  | { kind: "command"; run: LastRun | null }
  /** `key` is that of the user's tick, among the reviewed ones. `checked`: the plan's own box is ticked. */
  | { kind: "manual"; key: string; checked: boolean }
);

export type VerificationState = Outcome | "stale" | "never run" | "ticked" | "for you";

export function verificationOf(id: string, plan: Plan, work: readonly SessionWork[], cwd: string): VerificationItem[] {
  const items = readItems(plan);
  if (items.length === 0) return [];
  const lastRunOf = lastRunsIn(work, cwd);
  return items.map((item) =>
    item.kind === "manual"
      ? { ...item, key: `verification ${id} ${itemKey({ ...item, text: maskSecrets(item.text) })}` }
      : { kind: "command", line: item.line, text: item.text, run: lastRunOf(item.command) },
  );
}

/** A pass can go stale, but a failure stands until the command runs again. */
export function verificationState(item: VerificationItem, reviewed: Reviewed): VerificationState {
  if (item.kind === "manual") return item.checked || reviewed.has(item.key) ? "ticked" : "for you";
  if (item.run === null) return "never run";
  return item.run.outcome === "passed" && item.run.editsSince > 0 ? "stale" : item.run.outcome;
}

export const isVerified = (state: VerificationState): boolean => state === "passed" || state === "ticked";
