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
import { itemKey, type ManualItem, readItems } from "./readItems";

// A plan's verification list, with the run that decides each of its commands.

type LastRun = Pick<CheckRun, "command" | "outcome" | "failures" | "editsSince" | "session" | "call" | "at">;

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
  // A later run with an unknown outcome does not cancel an earlier one on the same code.
  if (latest === undefined || last?.editsSince === latest.editsSince) return last ?? null;
  return { ...latest, outcome: "unknown", failures: null };
}

/** The record has only the exit status of the whole script. */
function outcomeIn(run: WorkOf<"command">, line: string, expected: number): Outcome {
  const { text, shell, failed, unfinished, exitCode } = run;
  const pipelines = pipelinesIn(text, shell, null).filter(({ first }) => first.program !== "cd");
  const rest = pipelines.slice(pipelines.findLastIndex(({ first }) => commandLine(wordsOf(first)) === line));
  if (unfinished || !rest[0]?.keepsStatus || rest.at(-1)?.followedBy === "&") return "unknown";
  if (!failed) {
    if (!rest.slice(0, -1).every(({ followedBy }) => followedBy === "&&")) return "unknown";
    return expected === 0 ? "passed" : "failed";
  }
  if (pipelines.length > 1 || (expected !== 0 && exitCode === undefined)) return "unknown";
  return exitCode === expected ? "passed" : "failed";
}

function lastOtherRun({ words }: PlannedCommand, exitCode: number, work: readonly SessionWork[]): LastRun | null {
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
  return { ...run, command: line, outcome: outcomeIn(run, line, exitCode), failures: null, editsSince };
}

/** Gives the run that decides a command's state, or null if it never ran. */
function lastRunsIn(
  work: readonly SessionWork[],
  cwd: string,
): (command: PlannedCommand, exitCode: number) => LastRun | null {
  const all = checkRunsIn(work.filter((one) => one.kind !== "command" || !one.neverRan));
  const latest = new Set(latestRuns(all));
  const runs = all.filter((run) => latest.has(run)).map((run) => ({ ...run, folder: run.folder ?? cwd }));
  return (planned, exitCode) => {
    const run =
      planned.isCheck && exitCode === 0 ? lastCheckRun(planned, runs, cwd) : lastOtherRun(planned, exitCode, work);
    if (run === null) return null;
    const { command, outcome, failures, editsSince, session, call, at } = run;
    return { command, outcome, failures, editsSince, session, call, at };
  };
}

/** `exitCode` is the one that the plan expects. */
type CommandItem = { kind: "command"; exitCode: number; run: LastRun | null };

/** One row of a plan's verification list. The user ticks it under `key`, and a tick under one of `groupKeys` counts too. */
export type VerificationItem = { line: number; text: string; key: string; groupKeys: string[] } & (
  | CommandItem
  | ManualItem
);

export type VerificationState = Outcome | "stale" | "never run" | "ticked" | "for you";

export function verificationOf(
  id: string,
  plan: Plan,
  workOf: () => readonly SessionWork[],
  cwd: string,
): VerificationItem[] {
  const items = readItems(plan);
  if (items.length === 0) return [];
  const lastRunOf = lastRunsIn(workOf(), cwd);
  const keyOf = (text: string): string => `verification ${id} ${itemKey({ kind: "manual", text: maskSecrets(text) })}`;
  const ownKeys = new Set(items.map((item) => keyOf(item.kind === "manual" ? item.text : item.wording)));
  return items.map(({ groups, ...item }) => {
    // An item elsewhere may read the same as a label, and its tick is its own.
    const groupKeys = groups.map(keyOf).filter((key) => !ownKeys.has(key));
    if (item.kind === "manual") return { ...item, key: keyOf(item.text), groupKeys };
    const { kind, line, text, command, exitCode, wording } = item;
    return { kind, line, text, key: keyOf(wording), groupKeys, exitCode, run: lastRunOf(command, exitCode) };
  });
}

/** The key of the tick that holds for an item, or else the key to tick it under. */
export const tickKeyOf = ({ key, groupKeys }: VerificationItem, reviewed: Reviewed): string =>
  groupKeys.find((one) => reviewed.has(one)) ?? key;

/** A pass can go stale, but a failure stands until the command runs again. */
export function verificationState(item: VerificationItem, reviewed: Reviewed): VerificationState {
  const isTicked = reviewed.has(tickKeyOf(item, reviewed));
  if (item.kind === "manual") return item.checked || isTicked ? "ticked" : "for you";
  if (item.run === null) return isTicked ? "ticked" : "never run";
  return item.run.outcome === "passed" && item.run.editsSince > 0 ? "stale" : item.run.outcome;
}

export const isVerified = (state: VerificationState): boolean => state === "passed" || state === "ticked";
