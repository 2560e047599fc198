// What came of each check in a script. An exit status decides where it is the check's own, and else the output does.

import type { Check, CheckKind } from "./check";
import type { CheckCall } from "./checkCall";
import {
  endsInStack,
  looksClean,
  passesApart,
  ranNoTest,
  runnerFailed,
  type Summary,
  saysNothing,
  showsDiff,
  showsError,
  summaryOf,
  wasInterrupted,
} from "./output";
import { hidesOutput, lineLimitOf, type Pipeline, picksComplaints, picksFailures, wordsOf } from "./pipelines";

// Which summary is whose, when several calls of one tool print with nothing to mark where each one's output ends.

type Summarise = (text: string) => Summary | null;

/** A line that tells of a pass or a failure. */
interface Verdict extends Summary {
  line: number;
}

function verdictsIn(lines: readonly string[], summarise: Summarise): Verdict[] {
  const own = lines.map(summarise);
  return own.flatMap((alone, line) => {
    // Some summaries take two lines.
    const summary = alone ?? (line > 0 && !own[line - 1] ? summarise(`${lines[line - 1]}\n${lines[line]}`) : null);
    return summary ? { ...summary, line } : [];
  });
}

/** Whether each verdict agrees with the one that is taken to end its call's output. */
const speakForAll = (ends: readonly Verdict[], verdicts: readonly Verdict[]): boolean =>
  verdicts.every(({ line, failed }) => failed === (ends.find((end) => end.line >= line) ?? ends.at(-1))?.failed);

/** For calls that all ran. Null unless the output has as many summaries as there are calls. */
function summariesInOrder(calls: number, text: string, summarise: Summarise): (Summary | null)[] | null {
  const lines = text.split("\n");
  const verdicts = verdictsIn(lines, summarise);
  const totals = verdicts.filter(({ failed, failures }) => !failed || failures !== null);
  // One call may sum up in several lines, which agree unless each is of one package.
  const lastOfAlike = verdicts.some(({ isPartial }) => isPartial)
    ? []
    : verdicts.filter(({ failed }, index) => failed !== verdicts[index + 1]?.failed);
  const ends = [lastOfAlike, totals, verdicts].find((some) => some.length === calls && speakForAll(some, verdicts));
  if (ends === undefined) return null;
  const starts = [0, ...ends.slice(0, -1).map(({ line }) => line + 1)];
  return starts.map((start, index) => summarise(lines.slice(start, starts[index + 1]).join("\n")));
}

/** For calls joined by `&&`, of which one failed: those before it passed, and the rest never ran. */
function summariesUntilFailure(calls: number, text: string, summarise: Summarise): (Summary | null)[] {
  const verdicts = verdictsIn(text.split("\n"), summarise);
  const passes = verdicts.filter(({ failed, isPartial }) => !failed && !isPartial);
  return [...passes.slice(0, calls - 1), summarise(text)];
}

/** What is known of a command that ran. */
export interface CommandEnding {
  /** Whether the whole script succeeded. Null when it was stopped, or still runs. */
  succeeded: boolean | null;
  output: string;
  /** False when only the start of the output was kept, or none of it. */
  isWhole: boolean;
  /** Claude Code saw tests or another check fail, under the exit status of another program. */
  hiddenFailure?: "tests" | "other" | undefined;
}

interface Ending extends Omit<CommandEnding, "output"> {
  lines: string[];
}

export interface PlannedCheck {
  /** Among the script's pipelines. */
  index: number;
  pipeline: Pipeline;
  call: CheckCall;
  kinds: CheckKind[];
}

interface Observed extends PlannedCheck {
  /** The output between the `echo`s around it. */
  text: string;
  /** No other command wrote any of that text. */
  isAllOwn: boolean;
  summary: Summary | null;
  /** Its own exit status, where that is known. */
  succeeded: boolean | null;
  /** Its text shows a failure that may as well be that of another call of its tool. */
  isInDoubt?: true;
}

const SELDOM_FAILS = /^(?:echo|printf|true|cd|export|source|\.|tail|head|cat)$/;
const PRINTS_NOTHING = /^(?:true|cd|export|set|source|\.)$/;
const NO_FOLDER = /\bcd:.*no such file or directory/i;

const runsTests = ({ kinds }: PlannedCheck): boolean => kinds.includes("test");

/** For each pipeline that is an `echo`, the line of the output that it wrote. */
function echoedLines(pipelines: readonly Pipeline[], lines: readonly string[]): (number | undefined)[] {
  let from = 0;
  return pipelines.map(({ first, filters }) => {
    if (first.program !== "echo" || filters.length > 0) return undefined;
    const [start = "", expanded] = wordsOf(first)
      .slice(1)
      .join(" ")
      .replace(/^-e |\\n/g, "")
      .split("$");
    const isIt = (line: string): boolean =>
      expanded === undefined
        ? line === start.trim()
        : start === ""
          ? /^\d+$/.test(line)
          : line.startsWith(start.trim());
    const found = lines.findIndex((line, index) => index >= from && isIt(line));
    if (found === -1) return undefined;
    from = found + 1;
    return found;
  });
}

/** The index of the last pipeline that runs only if this one succeeds. */
function endOfChain(pipelines: readonly Pipeline[], index: number): number {
  const end = pipelines.findIndex(
    ({ followedBy }, at) => at >= index && followedBy !== "&&" && (followedBy !== ")" || at === index),
  );
  return end === -1 ? pipelines.length - 1 : end;
}

function observe(checks: readonly PlannedCheck[], pipelines: readonly Pipeline[], ending: Ending): Observed[] {
  const { lines } = ending;
  const echoed = echoedLines(pipelines, lines);

  function statusOf({ index, pipeline, call }: PlannedCheck): boolean | null {
    if (call.tool?.ignoresStatus || pipeline.first.within === "loop") return null;
    const next = pipelines[index + 1];
    const asked = next && pipeline.followedBy === ";" ? wordsOf(next.first).join(" ") : "";
    const printed = /(?<!\d)(\d+)\D*$/.exec(lines[echoed[index + 1] ?? -1] ?? "")?.[1];
    if (printed && (pipeline.keepsStatus ? /\$\?/ : /PIPESTATUS\[0\]/).test(asked)) return printed === "0";
    if (!pipeline.keepsStatus || /^[&)]$/.test(pipeline.followedBy) || pipelines[index - 1]?.followedBy === "||")
      return null;
    const end = endOfChain(pipelines, index);
    if (echoed.slice(index, end + 1).some((line) => line !== undefined)) return true;
    const isAlone = pipelines[index - 1]?.followedBy !== "&&" || pipelines[index - 1]?.first.program === "cd";
    const onlyEchoes = pipelines.slice(index + 1, end + 1).every(({ first }) => first.program === "echo");
    if (pipelines[end]?.followedBy === "||" && echoed[end + 1] !== undefined && isAlone && onlyEchoes) return false;
    if (pipeline.first.within === "branch") return null;
    return ending.succeeded === true && end === pipelines.length - 1 && pipelines[end]?.followedBy !== "&"
      ? true
      : null;
  }

  return checks.map((check) => {
    const from = echoed.slice(0, check.index).findLast((line) => line !== undefined) ?? -1;
    const to = echoed.slice(check.index).find((line) => line !== undefined);
    const text = lines.slice(from + 1, to).join("\n");
    const start = echoed.findLastIndex((line, at) => at < check.index && line !== undefined);
    const end = echoed.findIndex((line, at) => at > check.index && line !== undefined);
    const isAllOwn = pipelines
      .slice(start + 1, end === -1 ? undefined : end)
      .every((other) => other === check.pipeline || PRINTS_NOTHING.test(other.first.program));
    // Standard error may come before or after all of standard output.
    const mayBeElsewhere = text === "" && checks.length === 1 && !check.call.tool?.ignoresStatus && to === undefined;
    const summary = summaryOf(check.call, check.kinds, mayBeElsewhere ? lines.join("\n") : text);
    // A wrapper, or a script's `|| true`, can hide the status of tests that failed.
    const isBelied =
      Boolean(summary?.failures) &&
      runsTests(check) &&
      (isAllOwn || checks.filter(runsTests).length === 1) &&
      !passesApart(check.call, text, isAllOwn);
    return { ...check, text, isAllOwn, summary, succeeded: isBelied ? null : statusOf(check) };
  });
}

/** Whether the later one runs only if the earlier one passes. */
const leadsTo = (earlier: PlannedCheck, later: PlannedCheck, pipelines: readonly Pipeline[]): boolean =>
  earlier.pipeline.keepsStatus && earlier.index < later.index && later.index <= endOfChain(pipelines, earlier.index);

/** Calls of one tool that share a text have all read the same failure in it. This leaves each only its own summary. */
function withOwnSummary(check: Observed, checks: readonly Observed[], pipelines: readonly Pipeline[]): Observed {
  const { call, kinds, text } = check;
  const alike = checks.filter(
    (other) => other.text === text && other.kinds.join() === kinds.join() && other.call.tool === call.tool,
  );
  if (alike.length === 1 || !check.summary?.failed) return check;
  const isChain = alike.slice(0, -1).every((one, index) => leadsTo(one, alike[index + 1] ?? one, pipelines));
  const divide = isChain ? summariesUntilFailure : summariesInOrder;
  const summaries = divide(alike.length, text, (part) => summaryOf(call, kinds, part));
  return summaries ? { ...check, summary: summaries[alike.indexOf(check)] ?? null } : { ...check, isInDoubt: true };
}

/** Many test tools print a failure's stack after their summary, where `tail` leaves nothing else. */
const endsInOwnStack = (check: Observed, { isWhole }: Ending): boolean =>
  runsTests(check) &&
  check.isAllOwn &&
  isWhole &&
  !hidesOutput(check.pipeline) &&
  lineLimitOf(check.pipeline) === Infinity &&
  endsInStack(check.text);

/** The checks that may have had the failure that Claude Code saw, unless a known one explains it. */
function hiddenAmong(
  checks: readonly Observed[],
  failed: ReadonlySet<Observed>,
  { hiddenFailure }: Ending,
): Observed[] {
  if (hiddenFailure === undefined) return [];
  const fitting = checks.filter((check) => runsTests(check) === (hiddenFailure === "tests"));
  // Tests that do not compile fail as a build does.
  const possible = fitting.length === 0 && hiddenFailure === "other" ? checks : fitting;
  if ([...failed].some((check) => hiddenFailure === "other" || runsTests(check))) return [];
  return possible.filter(({ succeeded, summary }) => succeeded === null && (summary === null || summary.isPartial));
}

/** The checks that failed. A sign that fits several is laid to one of them. */
function failedAmong(checks: readonly Observed[], pipelines: readonly Pipeline[], ending: Ending): Set<Observed> {
  const failed = new Set(checks.filter(({ succeeded }) => succeeded === false));
  const open = checks.filter(({ succeeded }) => succeeded === null);
  const isExplained = ({ text }: Observed): boolean => [...failed].some((other) => other.text === text);
  for (const check of open) if (check.summary?.failed && !check.isInDoubt) failed.add(check);
  // A check that summed up, or has a later one that did, is the least likely to be the cause.
  const suspects = open.filter(
    (check) =>
      check.summary === null &&
      !check.call.tool?.ignoresStatus &&
      !checks.some((later) => later.summary && leadsTo(check, later, pipelines)),
  );
  for (const check of suspects)
    if (!isExplained(check) && (showsError(check.text) || runnerFailed(check.text) || endsInOwnStack(check, ending)))
      failed.add(check);
  for (const check of open.toReversed())
    if (!check.isInDoubt && !isExplained(check) && runnerFailed(check.text)) failed.add(check);
  if (ending.succeeded !== false || ending.lines.some((line) => NO_FOLDER.test(line))) return failed;

  const last = pipelines.length - 1;
  const causes = open.filter(
    ({ index, pipeline, call }) =>
      pipeline.keepsStatus && !call.tool?.ignoresStatus && endOfChain(pipelines, index) === last,
  );
  const isCheck = (index: number): boolean => causes.some((check) => check.index === index);
  const couldBeOther = pipelines.some(
    ({ first, filters }, index) =>
      index > (causes[0]?.index ?? last) && !isCheck(index) && !SELDOM_FAILS.test((filters.at(-1) ?? first).program),
  );
  // With no sign of the check in the output, a command before it may as well have failed.
  const couldBeEarlier = ({ index, summary }: Observed): boolean =>
    summary === null &&
    pipelines.some(
      ({ first, keepsStatus }, at) =>
        at < index &&
        keepsStatus &&
        endOfChain(pipelines, at) === last &&
        !SELDOM_FAILS.test(first.program) &&
        !checks.some((check) => check.index === at),
    );
  const cause = causes.find((check) => suspects.includes(check)) ?? causes.at(-1);
  if (cause && !couldBeOther && !couldBeEarlier(cause) && !causes.some((check) => failed.has(check))) failed.add(cause);
  return failed;
}

/** Whether output with no summary in it is that of a pass. */
function readsAsPass({ call: { tool }, kinds, pipeline, text, isAllOwn }: Observed): boolean {
  if (!looksClean(text)) return false;
  // Tests that ran say so, unless a filter drops the lines that do.
  if (kinds.includes("test")) return text === "" || pipeline.filters.some(({ program }) => program.endsWith("grep"));
  // A build that fails ends with its error, and a script with its runner's.
  if (tool === null || kinds.includes("build")) return true;
  // A linter or type checker that passes sums up or is silent. Anything else may be the end of its findings.
  return isAllOwn ? saysNothing(text) : !(tool.checksWith && showsDiff(text));
}

export function outcomesOf(
  planned: readonly PlannedCheck[],
  pipelines: readonly Pipeline[],
  ending: Ending,
): Pick<Check, "kinds" | "outcome" | "failures" | "ranNoTest">[] {
  const checks = observe(planned, pipelines, ending).map((check, _, all) => withOwnSummary(check, all, pipelines));
  const failed = failedAmong(checks, pipelines, ending);
  const hidden = hiddenAmong(checks, failed, ending);
  if (hidden[0] && hidden.length === 1) failed.add(hidden[0]);

  function hasPassed(check: Observed): boolean {
    const { index, pipeline, text, summary } = check;
    if (check.succeeded) return true;
    if ([...failed].some((other) => leadsTo(other, check, pipelines))) return false;
    if (checks.some((later) => later.summary && leadsTo(check, later, pipelines))) return true;
    if (wasInterrupted(text) || hidden.includes(check)) return false;
    const isCut = !ending.isWhole || text.split("\n").length >= lineLimitOf(pipeline);
    if (summary) return !summary.failed && !(summary.isPartial && (isCut || !picksFailures(pipeline)));
    // A search for errors that finds only warnings has seen the check at work.
    const hasOnlyWarnings = picksFailures(pipeline) && /\bwarnings?\b/.test(text);
    const hasNoComplaint = !runsTests(check) && text === "" && picksComplaints(pipeline);
    const isHidden = hidesOutput(pipeline) && !hasOnlyWarnings && !hasNoComplaint;
    const previous = pipelines[index - 1]?.followedBy;
    const mayNotHaveRun =
      pipeline.first.within === "branch" ||
      previous === "||" ||
      (previous === "&&" && ending.succeeded === false && endOfChain(pipelines, index) === pipelines.length - 1);
    if (isCut || mayNotHaveRun || ending.succeeded === null || isHidden || /^[&)]$/.test(pipeline.followedBy))
      return false;
    return readsAsPass(check);
  }

  return checks.map((check) => {
    const { kinds, pipeline, text, summary } = check;
    if (failed.has(check)) return { kinds, outcome: "failed", failures: summary?.failures ?? null };
    const outcome = hasPassed(check) ? "passed" : "unknown";
    const mayLackStart = pipeline.first.redirectsOutput || pipeline.filters.some(({ program }) => program === "tail");
    const isEmpty = runsTests(check) && ranNoTest(text, mayLackStart);
    if (!isEmpty) return { kinds, outcome, failures: null };
    // A goal such as `mvn package` has still built the code.
    const others = kinds.filter((kind) => kind !== "test");
    return others.length > 0
      ? { kinds: others, outcome, failures: null }
      : { kinds, outcome: "unknown", failures: null, ranNoTest: true };
  });
}
