// Which check a command calls, seen through its wrappers.
import { CHECK_KINDS, type CheckKind } from "./check";
import { FOLDER_FLAG, PACKAGE_FLAG, RUNNER_VERB, RUNNERS, type Runner, readScriptName } from "./runners";
import { type Language, TOOLS, type Tool } from "./tools";

export interface CheckCall {
  /** Null for a project's own script. */
  tool: Tool | null;
  language: Language | null;
  /** Empty for a formatter that writes. Null when only the output can tell. */
  kinds: CheckKind[] | null;
  /** Such as `e2e` of `test:e2e`, and empty for a plain `test`. A build tool has one for each goal that tests. */
  variants: string[];
  /** What follows the name of the tool or script, with the runner's choice of folder and packages. */
  args: string[];
}

/** The variant of a goal such as `verify`, which also runs the suites that a plain `test` leaves out. */
export const ALL_SUITES = "all";

const WRAPPER_LIMIT = 6;
const WORD_LIMIT = 60;
const ONLY_TELLS = /^(?:--(?:help|version|list|listTests|list-tests|print-config|dry)|-h|-list)$/;
const SCRIPT_FILE =
  /^(?:run[_-]?)?(?:tests?|lint|build|check|verify|ci|typecheck)(?:[_-](?:all|unit|e2e|integration))?\.(?:sh|ps1|py)$/;
const SKIPS_TESTS = /(?:^| )(?:-DskipTests|-Dmaven\.test\.skip|(?:-x|--exclude-task) test\b)/;
/** Goals of Maven and Gradle that test what they build. */
const TESTS_TOO = /(?:^|:)(?:package|install|verify|build)$/;
const RUNS_ALL_SUITES = /^(?:check|build|verify|install|test:all)$/;
const TAKES_VALUE = /^(?:-[xpfP]|-pl|--(?:tests|exclude-task|file))$/;
/** What may stand between `cargo` and its command. */
const CARGO_OPTION = /^(?:\+.*|--(?:locked|offline|frozen|quiet|verbose|color(?:=.*)?)|-[qv]+|always|never|auto)$/;
const NPM_COMMAND = /^(?:ci|i|add|remove|view|why|info|ls|update|create|init|validate)$/;

export const inOrder = (kinds: readonly CheckKind[]): CheckKind[] => CHECK_KINDS.filter((kind) => kinds.includes(kind));

const programOf = (word: string): string => word.replace(/^.*[\\/]/s, "").replace(/(?<=.)@.*|\.(?:exe|cmd|bat)$/s, "");

function kindsOfGoal(goal: string): CheckKind[] {
  if (goal.startsWith("-")) return [];
  if (TESTS_TOO.test(goal)) return ["build", "test"];
  const name = readScriptName(goal);
  return name === null ? [] : (name.kinds ?? ["test"]);
}

const variantOf = (goal: string): string =>
  RUNS_ALL_SUITES.test(goal) ? ALL_SUITES : (readScriptName(goal)?.variant ?? "");

/** Reads a call of a build tool, whose goals say what it does. `:cart:test` is the goal of one package. */
function goalCall(tool: Tool, words: readonly string[]): CheckCall | null {
  const isValue = (index: number): boolean => TAKES_VALUE.test(words[index - 1] ?? "");
  const goals = words.filter((word, index) => !isValue(index) && kindsOfGoal(word).length > 0);
  const skipsTests = SKIPS_TESTS.test(words.join(" "));
  const kinds = inOrder(goals.flatMap(kindsOfGoal).filter((kind) => kind !== "test" || !skipsTests));
  const packages = goals.flatMap((goal) =>
    goal.includes(":") ? `--package=${goal.slice(0, goal.lastIndexOf(":"))}` : [],
  );
  const flags = words.filter((word, index) => word.startsWith("-") || isValue(index));
  const testGoals = skipsTests ? [] : goals.filter((goal) => kindsOfGoal(goal).includes("test"));
  const variants = testGoals.length > 0 ? testGoals.map((goal) => variantOf(goal.replace(/^\S*:/, ""))) : [""];
  return kinds.length === 0 ? null : { tool, language: tool.language, kinds, variants, args: [...packages, ...flags] };
}

/** `name` is the last word that calls it, which may pick a suite, as in `rails test:models`. */
function toolCall(tool: Tool, name: string, args: string[]): CheckCall | null {
  if (tool.kinds.length === 0) return goalCall(tool, args);
  const has = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  const writes = (tool.checksWith && !has(tool.checksWith)) || (tool.notWith && has(tool.notWith));
  return {
    tool,
    language: tool.language,
    kinds: writes ? [] : tool.kinds,
    variants: [tool.isEndToEnd ? "e2e" : name.includes(":") ? variantOf(name) : ""],
    args,
  };
}

/** Splits off a runner's own flags, and keeps those that narrow the check. */
function afterFlags(runner: Runner, words: readonly string[]): { scope: string[]; rest: string[] } {
  const scope: string[] = [];
  const rest = words.slice(runner.endsWithDashes ? words.indexOf("--") + 1 : 0);
  for (let word = rest[0]; word !== undefined; word = rest[0]) {
    const [flag = "", attached] = word.split(/=(.*)/s);
    const isPackage = PACKAGE_FLAG.test(flag) || (flag === "-w" && !readScriptName(rest[1] ?? ""));
    const narrows = isPackage || FOLDER_FLAG.test(flag);
    const isOwn =
      word.startsWith("-") || attached !== undefined || (runner.takes !== "command" && RUNNER_VERB.test(word));
    if (!narrows && !isOwn) break;
    rest.shift();
    if (!narrows && !runner.valued?.test(flag)) continue;
    const value = attached ?? (flag === "-j" && !/^\d/.test(rest[0] ?? "") ? "" : rest.shift());
    if (narrows) scope.push(`${isPackage ? "--package" : "--cwd"}=${value}`);
  }
  return { scope, rest: rest.slice(runner.operands ?? 0) };
}

function scriptCall({ takes, language }: Runner, words: readonly string[]): CheckCall | null {
  const firstFlag = takes === "tasks" ? words.findIndex((word) => /^-|=/.test(word)) : 1;
  const names = words.slice(0, firstFlag === -1 ? undefined : firstFlag);
  const scripts = names.flatMap((name) => readScriptName(name) ?? []);
  if (scripts.length === 0) return null;
  return {
    tool: null,
    language,
    kinds: scripts.some(({ kinds }) => kinds === null) ? null : inOrder(scripts.flatMap(({ kinds }) => kinds ?? [])),
    variants: [scripts.map(({ variant }) => variant).join("")],
    args: words
      .slice(names.length)
      .map((word) => word.replace(/^--filter(?==|$)/, takes === "tasks" ? "--package" : "$&")),
  };
}

function callOf([first = "", ...args]: readonly string[], depth: number): CheckCall | null {
  const program = programOf(first);
  const start = program === "cargo" ? args.findIndex((word) => !CARGO_OPTION.test(word)) : 0;
  const words = [program, ...args.slice(start)];
  const line = words.slice(0, WORD_LIMIT).join(" ");
  const after = (call: RegExp): string[] => words.slice(call.exec(line)?.[0].split(" ").length);
  const tool = TOOLS.find(({ call }) => call.test(line));
  if (tool) return toolCall(tool, tool.call.exec(line)?.[0].split(" ").at(-1) ?? "", after(tool.call));
  const script = { call: SCRIPT_FILE, takes: "script", language: null } as const;
  if (SCRIPT_FILE.test(program)) return scriptCall(script, [program.replace(/\.\w+$/, ""), ...args]);
  const runner = RUNNERS.find(({ call }) => call.test(line));
  if (runner === undefined || depth === WRAPPER_LIMIT) return null;
  const { scope, rest } = afterFlags(runner, after(runner.call));
  if (runner.takes === "script" && NPM_COMMAND.test(args[0] ?? "") && runner.language !== null) return null;
  if (/^g?make$/.test(program) && rest.length === 0) rest.push("build");
  if (program === "rake" && args.length === 0) rest.push("test");
  // `pnpm tsc --noEmit` runs the tool, and `pnpm run tsc` a script.
  const mayBeTool =
    runner.takes === "command" || (runner.takes === "script" && !args.includes("run")) || args.includes("exec");
  const call = (mayBeTool && callOf(rest, depth + 1)) || (runner.takes === "command" ? null : scriptCall(runner, rest));
  return call && { ...call, args: [...scope, ...call.args] };
}

/** Null for a command that neither checks nor formats. */
export const checkCallOf = (words: readonly string[]): CheckCall | null =>
  words.some((word) => ONLY_TELLS.test(word)) ? null : callOf(words, 0);
