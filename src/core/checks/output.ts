// What the output of a check says, whichever runner passed it on.
import type { CheckKind } from "./check";
import { type CheckCall, checkCallOf, inOrder } from "./checkCall";
import { readScriptName } from "./runners";
import { RTK_TESTS, type Summing, TOOLS, type Tool } from "./tools";

/** Errors come first and summaries last, so the middle of a long output is not read. */
const [HEAD_READ, TAIL_READ] = [4000, 12_000];
const LINE_LIMIT = 240;

const ESCAPE = String.fromCharCode(27);
const COLOUR = new RegExp(`${ESCAPE}(?:\\[[\\d;?]{0,30}[a-zA-Z]|\\(B)`, "g");
/** What mise, Turborepo, pnpm, Bun and a log of GitHub Actions put before each line. */
const PREFIX =
  /^(?:\[([a-z][\w:-]*)\]|[@\w/.-]+:([a-z][\w:-]*):|[@\w/.-]+ ([a-z][\w:-]*):|[^\t]+\t[^\t]+\t\S+Z)(?: |$)/;

/** A runner's word that its script failed. */
const RUNNER_FAILED =
  /^error: script ".*" exited with code|\bELIFECYCLE\b|\bERR_PNPM_|^npm (?:ERR!|error) |^error Command failed|\bERROR +(?:task|run) failed|^Exited with code [1-9]|^g?make(?:\[\d+\])?: \*\*\* |^error: Recipe .* failed|^task: Failed to run|^rake aborted|^Script .* returned with error code|^Failed tasks:|^Failed: +\S+#/m;
const RUNNER_PASSED = /^Tasks: +(\d+) successful, \1 total|^Exited with code 0$|Successfully ran target/m;
/** A compiler's errors, but not git's, and a check that could not start. Tests that pass may print the same. */
const ERROR =
  /^(?:vet: )?\S+\.go:\d+:\d+: |^\S+?(?::\d+(?::\d+)?:?|\(\d+,\d+\):) (?:- )?(?:fatal )?error\b|^error(?:\[\w+\])?: (?!pathspec|Your local|The following|failed to push|could not apply)|^panic: |^Traceback \(most|^(?:Syntax|ModuleNotFound|Import)Error\b|command not found|: not found$|no such file or directory: |No module named|Cannot find module|is not recognized as|import cycle not allowed|^go: (?!downloading|finding|warning)|^pattern \S+: /m;
const MAY_BE_FAILURE =
  /\b(?:errors?|fail(?:s|ed|ures?)?|fatal|cannot|unable|denied|not found|issues?|problems?|violations?|exception|killed|usage)\b|[✗✖×]|^\S+:\d+:/im;
const HARMLESS = /^[$>] .*|^(?!.*\berrors?\b).*\bwarnings?\b.*|\b(?:0|no) (?:errors?|issues?|problems?|fail\w*)/gim;
/** A runner's echo, a warning, a download or a count of none, which may stand around a tool that itself says nothing. */
const ASIDE = /^[$>] |^0$|\b(?:warn(?:ings?)?|notice|downloading|installed)\b|^Done in |^Shell cwd was reset/i;
const DIFF_LINE = /^[-+](?![-+]{2})/m;
/** The tests that ran until then are summed up as usual. */
const INTERRUPTED = /^!+ KeyboardInterrupt|\bKeyboardInterrupt use --full-trace|^Interrupted\. Exiting/m;

/** A stack's last frame, or the last field of an error that Node prints. */
const END_OF_STACK = /(?:^|\n)(?:(?:at|from) .*:\d+\b.*|thrown in .* on line \d+|\w+: .*\n\})$/;

const anyLineOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")}).*`, flags);

/** A line that tells of a target in which no test ran. */
const NO_TEST = anyLineOf(
  "gim",
  /(?:\[\w+\] |=+ |\w+: )?(?:no|zero) (?:test|example|spec)(?:s| files?)? (?:were |is |to )?(?:r[au]n|found|executed|available|collected|match)/,
  /(?:\?|ok)\s.*\[no test|> Task \S*test NO-SOURCE|\[\w+\] Tests are skipped|There are no tests to run/,
  /(?:Ran |Executed |DONE |\S+ Test run with |\w[\w ]*: (?:ok\. )?|ok \| |Summary .*: )?0 (?:pass|tests?\b|examples|runs|specs|scenarios)/,
  /[#ℹ] pass 0$|succeeded: 0$|(?:\[\w+\] )?Tests run: 0,|\w+! +- .* Passed: +0,|PASS \(0\)/,
  // These count nothing but skipped tests, or as many of them as there are tests.
  /(?:=+ |Tests:? +)?\d+ (?:skipped|deselected|todo)\b(?!.* passed)/,
  /(?:Ran |Executed |DONE )?(?<all>\d+) (?:test|example|run|spec)s?\b.*(?: \k<all> (?:tests? )?(?:skip|pending|excluded)|\nOK \(skipped=\k<all>\))/,
  /(?:\[\w+\] )?Tests(?: run)?: (?<total>\d+),.* Skipped: \k<total>\b/,
);
const SOME_TEST = anyLineOf(
  "m",
  /(?:.*\s)?(?:[1-9]\d* (?:tests? )?pass(?:ed|ing)?\b|(?:pass|Passed:|succeeded:|Tests run:) +[1-9])/,
  /(?:Ran |Executed |DONE |OK \(|\S+ Test run with )?[1-9]\d* (?:test|example|run|spec)s?\b(?! across)/,
  /ok\s+\S+\s+(?:\(cached\)|\d)|--- PASS|Tests: [1-9]\d*, |> Task \S*(?::t|T)est(?: UP-TO-DATE| FROM-CACHE)?$/,
);
/** Cargo ends most runs with the documentation's tests, of which there are often none. */
const CARGO_EMPTY_TARGET = /^test result: ok\. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered.*/gm;
/** The lines after a count of failures that are still of its summary: the failed tests, and the other counts. */
const REST_OF_SUMMARY = /^(?:.* › .*\n|\d+ (?:flaky|skipped|did not run)\n)*(?:Tests\b|\d+ passed \().*/;

export interface Output {
  /** Trimmed, and without colours or a runner's prefixes. */
  lines: string[];
  /** The scripts that those prefixes name. */
  tasks: Set<string>;
}

export function readOutput(whole: string): Output {
  const read =
    whole.length > HEAD_READ + TAIL_READ ? `${whole.slice(0, HEAD_READ)}\n${whole.slice(-TAIL_READ)}` : whole;
  const tasks = new Set<string>();
  const lines = read
    .replace(COLOUR, "")
    .split(/[\r\n]/)
    .map((raw) => {
      const line = raw.slice(0, LINE_LIMIT).trim();
      const [prefix, ...names] = PREFIX.exec(line) ?? [];
      const task = names.find(Boolean);
      if (prefix === undefined || (task !== undefined && readScriptName(task) === null)) return line;
      if (task !== undefined) tasks.add(task);
      return line.slice(prefix.length).trim();
    });
  return { lines: lines.filter(Boolean), tasks };
}

export interface Summary {
  failed: boolean;
  failures: number | null;
  /** The summary speaks only for the packages that the output shows. */
  isPartial: boolean;
}

/** An empty group counts its own line. */
function countIn(matches: readonly RegExpExecArray[]): number | null {
  const groups = matches.flatMap((match) => match.slice(1).filter((group) => group !== undefined));
  return groups.reduce((sum, group) => sum + Number(group || 1), 0) || null;
}

function summaryBy(tools: readonly Summing[], text: string): Summary | null {
  const failure = tools.flatMap(({ failed = [] }) => failed).find((pattern) => text.search(pattern) !== -1);
  if (failure) return { failed: true, failures: countIn([...text.matchAll(failure)]), isPartial: false };
  const passer = tools.find(({ passed }) => passed?.test(text));
  return passer ? { failed: false, failures: null, isPartial: passer.sumsUpParts === true } : null;
}

/** Cargo's build tools fail in any compiler's words, so those words do not tell which tool a script ran. */
const isTelling = ({ language, kinds }: Tool): boolean => language !== "rust" || kinds.includes("test");

export const toolsFor = (kinds: readonly CheckKind[]): Tool[] =>
  TOOLS.filter(
    (tool) =>
      isTelling(tool) &&
      !tool.ignoresStatus &&
      (tool.kinds.length === 0 ? kinds.includes("test") : tool.kinds.some((kind) => kinds.includes(kind))),
  );

/** A script may run any tool of its kinds. */
const toolsOf = ({ tool }: CheckCall, kinds: readonly CheckKind[]): Tool[] => (tool ? [tool] : toolsFor(kinds));

export function summaryOf(call: CheckCall, kinds: readonly CheckKind[], text: string): Summary | null {
  const { tool } = call;
  const summary = summaryBy([...toolsOf(call, kinds), ...(kinds.includes("test") ? [RTK_TESTS] : [])], text);
  return summary ?? (!tool && RUNNER_PASSED.test(text) ? { failed: false, failures: null, isPartial: false } : null);
}

export const runnerFailed = (text: string): boolean => RUNNER_FAILED.test(text);
export const showsError = (text: string): boolean => ERROR.test(text);
export const endsInStack = (text: string): boolean => END_OF_STACK.test(text);
export const looksClean = (text: string): boolean => !MAY_BE_FAILURE.test(text.replace(HARMLESS, ""));
export const saysNothing = (text: string): boolean => text.split("\n").every((line) => !line || ASIDE.test(line));
export const showsDiff = (text: string): boolean => DIFF_LINE.test(text);
export const wasInterrupted = (text: string): boolean => INTERRUPTED.test(text);

/** The kinds whose tools have summed up. `Found 2 errors` is left to the lines around it, since many tools say so. */
export function summariesIn(text: string): [CheckKind, Summary][] {
  const telling = text.replace(/^Found \d+ errors?\b.*/gm, "");
  return (["lint", "test", "types"] as const).flatMap((kind): [CheckKind, Summary][] => {
    const summary = summaryBy(toolsFor([kind]), telling) && summaryBy(toolsFor([kind]), text);
    return summary ? [[kind, summary]] : [];
  });
}

/** What a script such as `verify` ran: the tasks and commands that its runner names, and the tools that sum up. */
export function kindsShownBy({ lines, tasks }: Output): CheckKind[] {
  const echoed = lines.filter((line) => /^[$>] /.test(line)).flatMap((line) => line.slice(2).split(" && "));
  return inOrder([
    ...[...tasks].flatMap((task) => readScriptName(task)?.kinds ?? []),
    ...echoed.flatMap((command) => checkCallOf(command.split(" "))?.kinds ?? []),
    ...summariesIn(lines.join("\n")).map(([kind]) => kind),
  ]);
}

/** Whether the output tells of a target without tests, and of none with any. */
export function ranNoTest(text: string, mayLackStart: boolean): boolean {
  const telling = mayLackStart && !/^Finished /m.test(text) ? text.replace(CARGO_EMPTY_TARGET, "") : text;
  const rest = telling.replace(NO_TEST, "");
  return rest.length < telling.length && !SOME_TEST.test(rest);
}

/**
 * Whether tests sum up as passed apart from their counts of failures, which a retry or a test's own output explains.
 * A pass before the failures counts only where another command may have printed those.
 */
export function passesApart(call: CheckCall, text: string, isAllOwn: boolean): boolean {
  const tools = toolsOf(call, ["test"]);
  const lines = text.split("\n");
  const failures = lines.flatMap((line, index) => (summaryOf(call, ["test"], line)?.failures ? index : []));
  const before = isAllOwn ? [] : lines.slice(0, failures[0]);
  const after = lines.slice((failures.at(-1) ?? lines.length) + 1).join("\n");
  const apart = [...before, after.replace(REST_OF_SUMMARY, "")].join("\n");
  // A build tool's success, or one package's pass, says nothing of the tests that failed.
  return tools.some(({ kinds, passed, sumsUpParts }) => kinds.length > 0 && !sumsUpParts && passed?.test(apart));
}
