// How much of a project a check takes in.

import { memoizeByObject } from "../base/memoize";
import { isWithin, pathKey, relativeTo, resolveFrom } from "../base/paths";
import { simpleCommandsIn } from "../shell";
import type { Check } from "./check";
import { ALL_SUITES, type CheckCall, checkCallOf } from "./checkCall";
import { FOLDER_FLAG } from "./runners";
import { isTool } from "./tools";

/** What a check's flag does to how much it takes in. */
type Effect =
  /** The flag's value picks what to check. A `manifest` is the file of a project, and a `group` a suite, tag or target. */
  | "folder"
  | "manifest"
  | "path"
  | "package"
  | "name"
  | "group"
  /** The flag leaves something out, or takes in what a plain run leaves out. */
  | "omits"
  | "adds"
  | "none";

interface Flag {
  effect: Effect;
  takesValue: boolean;
}

interface Row extends Flag {
  pattern: RegExp;
  appliesTo: (call: CheckCall) => boolean;
}

const always = (): boolean => true;
const isTest = ({ kinds }: CheckCall): boolean => kinds?.includes("test") ?? true;
const of =
  (...commands: string[]) =>
  ({ tool }: CheckCall): boolean =>
    commands.some((command) => isTool(tool, command));
const ofCargo = ({ language }: CheckCall): boolean => language === "rust";

const rowOf =
  (takesValue: boolean) =>
  (effect: Effect, pattern: RegExp, appliesTo: Row["appliesTo"] = always): Row => ({
    effect,
    takesValue,
    pattern,
    appliesTo,
  });
const [valued, alone] = [rowOf(true), rowOf(false)];

/** The first that fits decides, so a tool's own meaning of a flag comes before the usual one. */
const ROWS: Row[] = [
  valued("none", /^(?:-[pW]|--(?:cov|cov-report|cov-config|rootdir|junit-?xml|dist))$/, of("pytest")),
  alone("omits", /^-[km]./, of("pytest")),
  valued("path", /^(?:-s|--start-directory)$/, of("unittest")),
  valued("none", /^(?:-t|--(?:top-level-directory|settings))$/, of("unittest")),
  alone("none", /^-e$/, of("mvn")),
  valued("none", /^-T$/, of("mvn")),
  valued("manifest", /^(?:-f|--file)$/, of("mvn")),
  valued("adds", /^-P$/, of("mvn")),
  valued("omits", /^-x$/, of("gradle")),
  valued("none", /^(?:-[vlme]|--(?:collect|results-directory|settings))$/, of("dotnet test", "dotnet build")),
  alone("none", /^--workspace$/, ofCargo),
  alone("omits", /^--(?:bins|tests|examples|benches|no-default-features|ignored)$/, ofCargo),
  valued("adds", /^(?:-F|--features)$/, ofCargo),
  valued("manifest", /^--manifest-path$/),

  valued("folder", FOLDER_FLAG),
  valued("path", /^(?:TEST|SPEC)$/),
  valued("package", /^(?:-p|-pl|--(?:package|workspace|project)|-scheme)$/),
  valued("name", /^(?:-[tkgme]|-run|-D(?:it\.)?test|--(?:grep|filter|tests|example|name))$/),
  valued("name", /^--(?:testNamePattern|test-name-pattern|testPathPatterns?)$/),
  valued("group", /^(?:-Dgroups|--(?:test|bin|tags?|group|(?:test)?suite))$/),
  valued("omits", /^(?:-skip|--(?:skip|ignore|deselect|exclude(?:-\w+)?|grep-invert|testPathIgnorePatterns|shard))$/),
  alone("omits", /^(?:-short|--(?:lib|doc|lf|last-failed|changed|onlyChanged|staged))$/),
  valued("adds", /^-tags$/),
  alone("adds", /^--(?:all-features|include-ignored)$/),
  valued("none", /^(?:-[cnjroDW]|--?(?:timeout|count|config|configuration|format|tb|target|destination))$/),
  valued("none", /^--(?:module|moduleResolution|reporters?|logger|verbosity|log-level|output-(?:format|path|dir))$/),

  // Any other flag of a test run goes by its name, as `-DskipITs` and `--only-failures` do.
  alone("omits", /^-(?!.*cache).*(?:skip|exclude|ignore|only|filter|suite|categor)/i, isTest),
];

/** `name` is without its `=value`. Null for an operand. */
function flagOf(name: string, call: CheckCall): Flag | null {
  const row = ROWS.find(({ pattern, appliesTo }) => pattern.test(name) && appliesTo(call));
  return row ?? (name.startsWith("-") ? { effect: "none", takesValue: false } : null);
}

interface Scope {
  call: CheckCall | null;
  /** The files and folders that it checks. */
  paths: string[];
  packages: string[];
  /** The names of the tests that it picks. */
  names: string[];
  groups: string[];
  /** The arguments that leave something out. */
  omissions: string[];
  /** What it takes in beyond a plain run, such as a feature or a build tag. */
  additions: string[];
}

/** Suites that a plain `test` seldom runs. */
const RUNS_APART = /e2e|integration|system|acceptance|functional|connected/;
const LEADING_VARIABLE = /^[A-Z]+=\S+/;

interface Argument {
  effect: Effect;
  value: string;
}

function argumentsOf(call: CheckCall, words: readonly string[]): Argument[] {
  const rest = [...words];
  const read: Argument[] = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [name = "", attached] = word.split(/=(.*)/s);
    const flag = flagOf(name, call);
    if (flag?.takesValue) {
      const value = attached ?? (rest[0]?.startsWith("-") ? "" : rest.shift());
      read.push({ effect: flag.effect, value: value ?? "" });
    } else if (flag) read.push({ effect: flag.effect, value: word });
    else if (!/^\d+$/.test(word)) read.push({ effect: isTool(call.tool, "cargo test") ? "name" : "path", value: word });
  }
  return read;
}

/** Spells what an operand names as a path, so that a part lies within its whole. */
function pathOf(operand: string, call: CheckCall | null): string {
  const tool = call?.tool ?? null;
  // To Go a folder is one package, without those below it.
  const takesPackages = tool?.language === "go" && !tool.ignoresStatus && !isTool(tool, "golangci-lint run");
  if (takesPackages && !operand.endsWith("...")) return `${operand}/*.go`;
  const path = operand.replace(/\/?\.{3}$/, "").replace(/::|:(?=\d+$)/g, "/");
  if (tool?.language === "python") return path.replace(/\.py(?=\/|$)/, "").replace(/(?<=\w)\.(?=\w)/g, "/");
  // A solution stands for all projects, and a project for its folder.
  if (tool?.language === "dotnet") return /\.slnx?$/.test(path) ? "." : path.replace(/\.\w\wproj$/, "/..");
  return path;
}

const scopeOf = memoizeByObject(({ command, folder, source }: Check): Scope => {
  const call = source === "command" ? checkCallOf(simpleCommandsIn(command, "bash")[0]?.words ?? []) : null;
  const read = call ? argumentsOf(call, [...(LEADING_VARIABLE.exec(command) ?? []), ...call.args]) : [];
  const valuesOf = (wanted: Effect): string[] => read.flatMap(({ effect, value }) => (effect === wanted ? value : []));
  const listOf = (effect: Effect): string[] => valuesOf(effect).flatMap((value) => value.split(/[, ]/));
  const folders = [...valuesOf("folder"), ...valuesOf("manifest").map((file) => file.replace(/\.\w+$/, "/.."))];
  const base = folders.reduce((from, next) => resolveFrom(from, relativeTo(from, next)), folder ?? "/");
  const operands = valuesOf("path").map((operand) => relativeTo(base, operand) || ".");
  return {
    call,
    paths: (operands.length > 0 ? operands : ["."]).map((operand) => resolveFrom(base, pathOf(operand, call))),
    packages: valuesOf("package"),
    names: valuesOf("name").flatMap((value) => value.split("|")),
    groups: listOf("group"),
    omissions: valuesOf("omits"),
    additions: listOf("adds"),
  };
});

const includesVariant = (later: string, earlier: string): boolean =>
  later === earlier || later === ALL_SUITES || (later === "" && earlier !== ALL_SUITES && !RUNS_APART.test(earlier));

/** A script is taken to run any tool of its language, and a test runner to be all that a script runs. */
function isSameCheck(later: CheckCall, earlier: CheckCall, isTest: boolean): boolean {
  const hasVariants = earlier.variants.every((part) => later.variants.some((whole) => includesVariant(whole, part)));
  if (later.tool && earlier.tool) {
    const runsItsTests = isTool(later.tool, "pytest") && isTool(earlier.tool, "unittest");
    return (later.tool === earlier.tool || runsItsTests) && (hasVariants || !isTest);
  }
  if (later.language && earlier.language && later.language !== earlier.language) return false;
  if (later.tool && !isTest && later.kinds?.includes("lint")) return false;
  return hasVariants;
}

/** Picking nothing takes in all. */
const picksAllOf = (wide: readonly string[], narrow: readonly string[], fits: (name: string) => boolean): boolean =>
  wide.length === 0 || (narrow.length > 0 && narrow.every(fits));

/** Nothing tells what flags a script passes on, so it is taken to have them. */
const hasAdditions = ({ call, additions }: Scope, narrow: Scope): boolean =>
  !call?.tool || additions.includes("--all-features") || narrow.additions.every((one) => additions.includes(one));

/** Whether `later` checks all that `earlier` did, whatever came of either. A hook or CI is taken to check everything. */
export function covers(later: Check, earlier: Check): boolean {
  const isOwn = later.source === "command";
  if (isOwn && later.command === earlier.command && later.folder === earlier.folder) return true;
  if (!earlier.kinds.every((kind) => later.kinds.includes(kind))) return false;
  if (!isOwn) return true;
  const [wide, narrow] = [scopeOf(later), scopeOf(earlier)];
  if (wide.call && narrow.call && !isSameCheck(wide.call, narrow.call, earlier.kinds.includes("test"))) return false;
  const isInPackage = (name: string): boolean =>
    narrow.paths.every((path) => path.split(/[\\/]/).includes(name.split("/").at(-1) ?? ""));
  const hasPackages =
    narrow.packages.length > 0
      ? narrow.packages.every((name) => wide.packages.includes(name))
      : wide.packages.some(isInPackage);
  return (
    narrow.paths.every((path) => wide.paths.some((folder) => path === folder || isWithin(path, folder))) &&
    (wide.packages.length === 0 || hasPackages) &&
    picksAllOf(wide.names, narrow.names, (name) => wide.names.some((part) => name.includes(part))) &&
    picksAllOf(wide.groups, narrow.groups, (group) => wide.groups.includes(group)) &&
    hasAdditions(wide, narrow) &&
    wide.omissions.every((omission) => narrow.omissions.includes(omission))
  );
}

/** The same command in another folder is another check. */
export const checkKey = ({ folder, command, source, kinds }: Check): string =>
  `${folder}\n${command}\n${source === "command" ? "" : kinds}`;

/** Checks by what they take in. Asking it costs far less than comparing one check with each of thousands. */
export class Coverage {
  /** By the key of each path that they take in. A hook or CI has the empty key, as the root has. */
  private readonly byPath = new Map<string, Map<string, Check>>();

  add(check: Check): void {
    for (const path of check.source === "command" ? scopeOf(check).paths.map(pathKey) : [""]) {
      const checks = this.byPath.get(path) ?? new Map<string, Check>();
      this.byPath.set(path, checks.set(checkKey(check), check));
    }
  }

  /** A check can be covered only by a check of its first path, or of a folder above that. */
  covers(earlier: Check): boolean {
    const names = pathKey(scopeOf(earlier).paths[0] ?? "").split("/");
    const above = new Set(["", ...names.map((_, index) => names.slice(0, index + 1).join("/"))]);
    return [...above].some((path) => [...(this.byPath.get(path)?.values() ?? [])].some((one) => covers(one, earlier)));
  }
}
