// The one verdict on a session's or a plan's work. It states facts, and never calls work safe or ready.

import { type Finding, quote } from "../base/finding";
import { plural } from "../base/text";
import type { CheckKind } from "../checks/check";
import { checkKey } from "../checks/scope";
import type { SessionWork } from "../session/work";
import { failureKey, failuresIn } from "./findings/endedFailing";
import { affectsChecks, type CheckRun, codeChangesBy } from "./runs";

export interface JudgedRun extends CheckRun {
  /** The run failed, and no later run has cleared it. */
  isUnresolved?: true;
  /** The same check had as many failures on the code as it was before the work. */
  failedBefore?: true;
}

export function judgedRuns(runs: readonly CheckRun[], work: readonly SessionWork[]): JudgedRun[] {
  const changes = work.reduce((sum, one) => sum + codeChangesBy(one), 0);
  const isBaseline = (run: CheckRun): boolean => run.isStashed === true || run.editsSince >= changes;
  const baselines = new Map(runs.filter(isBaseline).map((run) => [checkKey(run), run]));
  const unresolved = new Set(failuresIn({ runs, work }));
  // A check that the work had mended fails anew.
  const mended = new Set<string>();
  return runs.map((run) => {
    const key = checkKey(run);
    if (run.outcome === "passed" && !isBaseline(run)) mended.add(key);
    if (run.outcome !== "failed") return run;
    const before = isBaseline(run) || mended.has(key) ? undefined : baselines.get(key);
    return {
      ...run,
      ...(unresolved.has(run) && { isUnresolved: true }),
      ...(before?.outcome === "failed" && before.failures === run.failures && { failedBefore: true }),
    };
  });
}

export const failsNow = (run: Pick<JudgedRun, "isUnresolved" | "editsSince" | "failedBefore">): boolean =>
  run.isUnresolved === true && run.editsSince === 0 && !run.failedBefore;

const isOwnPass = ({ outcome, source, isStashed }: CheckRun): boolean =>
  outcome === "passed" && source === "command" && !isStashed;

/** Null if no check has passed. */
export const editsSincePassIn = (runs: readonly CheckRun[]): number | null =>
  runs.findLast(isOwnPass)?.editsSince ?? null;

/** All that a verdict rests on but the user's dismissals, which come and go without a change to the work. */
export interface VerdictFacts {
  changedFiles: number;
  hasChangedCode: boolean;
  /** The checks that fail now, each with the key of its finding. */
  failures: (Pick<CheckRun, "command" | "kinds" | "failures" | "session" | "call"> & { key: string })[];
  findings: Pick<Finding, "key" | "message">[];
  /** The kinds that passed on the code as it stands, and have no failure left. */
  passed: CheckKind[];
  editsSincePass: number | null;
}

/** In the order in which they are named. */
const KIND_NAMES: Record<CheckKind, string> = { test: "Tests", types: "Types", lint: "Lint", build: "Build" };
export const NAMED_KINDS = Object.keys(KIND_NAMES) as CheckKind[];

export function verdictFactsOf(
  files: readonly { path: string; renamedFrom: string | null }[],
  runs: readonly JudgedRun[],
  findings: readonly Finding[],
): VerdictFacts {
  const hasPassed = (kind: CheckKind): boolean => {
    const own = runs.filter(({ kinds }) => kinds.includes(kind));
    return own.some((run) => isOwnPass(run) && run.editsSince === 0) && !own.some((run) => run.isUnresolved);
  };
  return {
    changedFiles: files.length,
    hasChangedCode: files.some(({ path, renamedFrom }) => affectsChecks(path) || affectsChecks(renamedFrom ?? path)),
    failures: runs.filter(failsNow).flatMap((run) => {
      const { command, kinds, failures, session, call } = run;
      const key = failureKey(run);
      return findings.some((one) => one.key === key) ? { key, command, kinds, failures, session, call } : [];
    }),
    findings: findings.map(({ key, message }) => ({ key, message })),
    passed: NAMED_KINDS.filter(hasPassed),
    editsSincePass: editsSincePassIn(runs),
  };
}

export type Verdict = {
  /** Such as `Tests fail`. */
  title: string;
  /** In whole sentences. */
  reason: string;
} & ({ name: "failing"; run: Pick<CheckRun, "session" | "call"> } | { name: "look" | "unchecked" | "checked" });

/** Such as `Tests, types and lint`. */
export function kindsText(kinds: readonly CheckKind[]): string {
  const names = NAMED_KINDS.filter((kind) => kinds.includes(kind)).map((kind, index) =>
    index === 0 ? KIND_NAMES[kind] : KIND_NAMES[kind].toLowerCase(),
  );
  return [names.slice(0, -1).join(", "), names.at(-1) ?? "Checks"].filter(Boolean).join(" and ");
}

function clause(kinds: readonly CheckKind[], [one, many]: [string, string]): string {
  const subject = kindsText(kinds);
  return `${subject} ${subject.endsWith("s") || subject.includes(" ") ? many : one}`;
}

const andMore = ({ length }: readonly unknown[], noun: string): string =>
  length > 1 ? ` (and ${plural(length - 1, `more ${noun}`)})` : "";

export function verdictOf(facts: VerdictFacts, dismissed: readonly string[]): Verdict | null {
  const { hasChangedCode, passed, editsSincePass } = facts;
  const stands = ({ key }: { key: string }): boolean => !dismissed.includes(key);
  const [failures, findings] = [facts.failures.filter(stands), facts.findings.filter(stands)];
  const [failure, finding] = [failures.at(-1), findings[0]];
  if (failure) {
    const { command, session, call } = failure;
    const result = failure.failures ? `had ${plural(failure.failures, "failure")}` : "failed";
    const kinds = failures.flatMap((one) => one.kinds);
    return {
      name: "failing",
      title: clause(kinds, ["fails", "fail"]),
      reason: `${quote(command)} ${result} on this code${andMore(failures, "check")}.`,
      run: { session, call },
    };
  }
  if (!hasChangedCode) return null;
  const passes = passed.length > 0 && clause(passed, ["passes", "pass"]);
  const unchecked = editsSincePass
    ? `${plural(editsSincePass, "edit")} since the last pass.`
    : editsSincePass === 0
      ? "A check failed, and no pass covers it."
      : "No check has passed on this code.";
  if (finding) {
    const checks = passes ? ` ${passes} on this code.` : editsSincePass === 0 ? "" : ` ${unchecked}`;
    const reason = `${finding.message}${andMore(findings, "finding")}.${checks}`;
    return { name: "look", title: "Look before you merge", reason };
  }
  return passes
    ? { name: "checked", title: passes, reason: "No change to the code was seen since." }
    : { name: "unchecked", title: "Not checked", reason: unchecked };
}
