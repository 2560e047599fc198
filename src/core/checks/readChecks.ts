import { excerpt } from "../base/secrets";
import { type Shell, simpleCommandsIn } from "../shell";
import { onlyLooks } from "../shell/commandKinds";
import { CHECK_KINDS, type Check, type CheckKind, type Outcome, outcomeOf } from "./check";
import { checkCallOf } from "./checkCall";
import { type CommandEnding, outcomesOf, type PlannedCheck } from "./outcomes";
import { kindsShownBy, readOutput, summariesIn } from "./output";
import { type Pipeline, pipelinesIn, wordsOf } from "./pipelines";
import { gitArguments, readScriptName } from "./runners";

// Checks that the agent did not run itself, and whose results it saw: in a git hook, or in CI.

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

const ciCommandOf = (words: readonly string[]): string | undefined => SHOWS_CI.exec(words.slice(0, 3).join(" "))?.[0];
const hookedVerbOf = (words: readonly string[]): string | undefined =>
  ["commit", "push"].find((verb) => verb === gitArguments(words)[0]);

function indirectChecks(commands: readonly string[][], lines: readonly string[]): Omit<Check, "folder">[] {
  const ci = commands.map(ciCommandOf).find(Boolean);
  const verb = commands.map(hookedVerbOf).findLast(Boolean);
  if (ci === undefined)
    return verb ? summedUp(lines).map((seen) => ({ ...seen, command: `git ${verb}`, source: "hook" })) : [];
  const jobs = jobsIn(lines);
  // A log shows a part of a run, so it can prove only a failure.
  const seen = jobs.length > 0 ? jobs : summedUp(lines).filter(({ outcome }) => outcome === "failed");
  return seen.map((one) => ({ ...one, command: ci, source: "ci" }));
}

interface Script {
  command: string;
  shell: Shell;
}

const COMMAND_LIMIT = 200;
const PIPELINE_LIMIT = 200;
const CHECK_LIMIT = 16;
const SHORT_COMMAND = 300;
const PICKS_TESTS = ["TEST", "SPEC"];
const MAY_HOLD_MORE = /\$\(|`|\b(?:push|gh|glab)\b/;

export const NOT_ENDED: CommandEnding = { succeeded: null, output: "", isWhole: false };

/** The name of `name=value` stays outside the quotes, where `maskSecrets` looks for it. */
function quoted(word: string): string {
  if (/^[\w@%+=:,./~^-]+$/.test(word)) return word;
  const name = /^[\w:./-]+=/.exec(word)?.[0] ?? "";
  return `${name}'${word.slice(name.length).replaceAll("'", "")}'`;
}

export const commandLine = (words: readonly string[]): string => words.map(quoted).join(" ");

/** The line drops a command's variables, except one that picks the tests for Rake. */
function lineOf({ first }: Pipeline): string {
  const name = PICKS_TESTS.find(
    (one) => first.env.has(one) && wordsOf(first).some((word) => /\b(?:rake|rails)$/.test(word)),
  );
  const variable = name === undefined ? [] : [`${name}=${first.env.get(name) ?? `$${name}`}`];
  return commandLine([...variable, ...wordsOf(first)]);
}

/** Most commands only read files, and their parse is cached already. */
const isPlainLook = (command: string, shell: Shell): boolean =>
  command.length <= SHORT_COMMAND && !MAY_HOLD_MORE.test(command) && simpleCommandsIn(command, shell).every(onlyLooks);

/** The checks that a command set out to run, each with what came of it, and those that a hook or CI showed. */
export function readChecks({ command, shell }: Script, cwd: string | null, ending: CommandEnding): Check[] {
  if (isPlainLook(command, shell)) return [];
  const all = pipelinesIn(command, shell, cwd);
  const pipelines = all.slice(0, PIPELINE_LIMIT);
  const calls = pipelines.flatMap((pipeline, index) => {
    const call = checkCallOf(wordsOf(pipeline.first));
    return call === null || call.kinds?.length === 0 ? [] : { index, pipeline, call };
  });
  const showing = pipelines
    .map(({ first }) => wordsOf(first))
    .filter((words) => ciCommandOf(words) ?? hookedVerbOf(words));
  if (calls.length === 0 && showing.length === 0) return [];

  const output = readOutput(ending.output);
  const planned = calls.slice(0, CHECK_LIMIT).map((one): PlannedCheck => {
    const kinds = one.call.kinds ?? kindsShownBy(output);
    // A `check` script usually lints, and `verify` or `ci` tests.
    return { ...one, kinds: kinds.length > 0 ? kinds : [/\bcheck/.test(lineOf(one.pipeline)) ? "lint" : "test"] };
  });
  const isInverted = calls.some(({ pipeline }) => pipeline.first.within === "negation");
  const succeeded = all.length > PIPELINE_LIMIT || isInverted ? null : ending.succeeded;
  const outcomes = outcomesOf(planned, pipelines, { ...ending, succeeded, lines: output.lines });
  const own = planned.map(
    ({ pipeline, kinds }, index): Check => ({
      command: excerpt(lineOf(pipeline), COMMAND_LIMIT),
      folder: pipeline.first.cwd,
      kinds,
      outcome: "unknown",
      failures: null,
      ...outcomes[index],
      source: "command",
    }),
  );
  const isOwn = ({ kinds }: Pick<Check, "kinds">): boolean =>
    own.some((check) => check.kinds.some((kind) => kinds.includes(kind)));
  const indirect = showing.length === 0 ? [] : indirectChecks(showing, output.lines);
  return [...own, ...indirect.filter((check) => !isOwn(check)).map((check) => ({ ...check, folder: cwd }))];
}
