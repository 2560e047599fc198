// What a check's flags do to how much it takes in.
import type { CheckCall } from "./checkCall";
import { FOLDER_FLAG } from "./runners";
import { isTool } from "./tools";

export type Effect =
  /** Its value picks what to check. A `manifest` is the file of a project, and a `group` a suite, tag or target. */
  | "folder"
  | "manifest"
  | "path"
  | "package"
  | "name"
  | "group"
  /** It leaves something out, or takes in what a plain run leaves out. */
  | "omits"
  | "adds"
  | "none";

export interface Flag {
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
export function flagOf(name: string, call: CheckCall): Flag | null {
  const row = ROWS.find(({ pattern, appliesTo }) => pattern.test(name) && appliesTo(call));
  return row ?? (name.startsWith("-") ? { effect: "none", takesValue: false } : null);
}
