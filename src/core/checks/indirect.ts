// Checks that the agent did not run itself, and whose results it saw: in a git hook, or in CI.
import { CHECK_KINDS, type Check, type CheckKind, type Outcome, outcomeOf } from "./check";
import { summariesIn } from "./output";
import { readScriptName } from "./runners";

const RUNS_HOOKS = /^git (?:-[Cc] \S+ ){0,8}(commit|push)\b/;
const SHOWS_CI = /^(?:gh (?:pr checks|run (?:view|watch))|glab ci (?:status|get|trace))\b/;

/** A job in `gh pr checks`, `gh run view` and `glab ci status`. */
const JOBS = [
  /^(?<name>[^\t]+)\t(?<state>pass|fail|pending)\t/,
  /^(?<state>[✓X*]) (?<name>.+?)(?: in \w+)? \(ID \d+\)$/,
  /^\((?<state>success|failed|running|pending)\) • [^\t]*\t+(?<name>.+)/,
];
const STATES: Record<string, Outcome> = {
  pass: "passed",
  "✓": "passed",
  success: "passed",
  fail: "failed",
  X: "failed",
  failed: "failed",
};

type Seen = Pick<Check, "kinds" | "outcome" | "failures">;

const summedUp = (lines: readonly string[]): Seen[] =>
  summariesIn(lines.join("\n")).map(([kind, { failed, failures }]) => ({
    kinds: [kind],
    outcome: failed ? "failed" : "passed",
    failures,
  }));

/** A job counts by its name, so that a review or a deployment is no check. */
function jobsIn(lines: readonly string[]): Seen[] {
  const jobs = new Map<string, { kinds: CheckKind[]; outcome: Outcome }>();
  for (const line of lines) {
    const { name, state = "" } = JOBS.map((pattern) => pattern.exec(line)?.groups).find(Boolean) ?? {};
    const kinds = name?.split(/[^\w-]+/).flatMap((word) => readScriptName(word)?.kinds ?? []);
    if (name && kinds) jobs.set(name, { kinds, outcome: STATES[state] ?? "unknown" });
  }
  return CHECK_KINDS.flatMap((kind) => {
    const own = [...jobs.values()].filter(({ kinds }) => kinds.includes(kind));
    return own.length === 0 ? [] : { kinds: [kind], outcome: outcomeOf(own), failures: null };
  });
}

export const mayShowChecks = (command: string): boolean => RUNS_HOOKS.test(command) || SHOWS_CI.test(command);

export function indirectChecks(commands: readonly string[], lines: readonly string[]): Omit<Check, "folder">[] {
  const ci = commands.map((command) => SHOWS_CI.exec(command)?.[0]).find(Boolean);
  const verb = commands.map((command) => RUNS_HOOKS.exec(command)?.[1]).findLast(Boolean);
  if (ci === undefined)
    return verb ? summedUp(lines).map((seen) => ({ ...seen, command: `git ${verb}`, source: "hook" })) : [];
  const jobs = jobsIn(lines);
  // A log shows a part of a run, so it can prove only a failure.
  const seen = jobs.length > 0 ? jobs : summedUp(lines).filter(({ outcome }) => outcome === "failed");
  return seen.map((one) => ({ ...one, command: ci, source: "ci" }));
}
