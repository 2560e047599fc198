// How much of a project a check takes in.
import { memoizeByObject } from "../memoize";
import { isWithin, resolveFrom } from "../paths";
import { simpleCommandsIn } from "../shell";
import type { Check } from "./check";
import { type CheckCall, checkCallOf } from "./checkCall";
import { FOLDER_FLAG } from "./runners";

interface Scope {
  call: CheckCall | null;
  /** The files and folders that it checks. */
  paths: string[];
  packages: string[];
  /** The names of the tests that it picks. */
  names: string[];
  /** Its arguments that leave something out. */
  omissions: string[];
}

const PACKAGE = /^(?:-p|-pl|--(?:package|workspace|project|test|bin)|-scheme)$/;
const NAME =
  /^(?:-[tkgme]|-run|-Dtest|--(?:grep|filter|tests|example|name|testNamePattern|test-name-pattern|testPathPatterns?))$/;
const OMITS = /^(?:-skip|--(?:skip|ignore|deselect|exclude|grep-invert|testPathIgnorePatterns|shard))$/;
const OMITS_ALONE =
  /^(?:-short|--(?:lib|doc|lf|last-failed|only-failures|changed|onlyChanged|staged)|-only-testing:.*)$/;
const VALUED =
  /^(?:-[cnjr]|--?(?:timeout|count|tags|reporter|config|configuration|features|format|tb|target|module|moduleResolution|destination|o|D|W))$/;
const LONG_RUNNING = /e2e|integration|system|acceptance/;

const scopeOf = memoizeByObject(({ command, folder, source }: Check): Scope => {
  const call = source === "command" ? checkCallOf(simpleCommandsIn(command, "bash")[0]?.words ?? []) : null;
  const scope: Scope = { call, paths: [], packages: [], names: [], omissions: [] };
  const args = [...(call?.args ?? [])];
  const isGoPackage = call?.tool?.language === "go" && !call.tool.ignoresStatus && !command.includes("golangci");
  let base = folder ?? "/";
  const operands: string[] = [];
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    const [flag = "", attached] = word.split(/=(.*)/s);
    const value = (): string => attached ?? args.shift() ?? "";
    if (OMITS_ALONE.test(word)) scope.omissions.push(word);
    else if (word === "--workspace" && call?.language === "rust") continue;
    else if (PACKAGE.test(flag)) scope.packages.push(value());
    else if (FOLDER_FLAG.test(flag)) base = resolveFrom(base, value());
    else if (NAME.test(flag)) scope.names.push(...value().split("|"));
    else if (OMITS.test(flag)) scope.omissions.push(value());
    else if (VALUED.test(flag)) value();
    else if (!/^-|^\d+$/.test(word)) operands.push(word);
  }
  scope.paths = (operands.length > 0 ? operands : ["."]).map((operand) => {
    // To Go a folder is one package, without those below it.
    const path = isGoPackage && !operand.endsWith("...") ? `${operand}/*.go` : operand.replace(/\/?\.{3}$/, "");
    return resolveFrom(base, path.replace(/::|:(?=\d+$)/g, "/"));
  });
  return scope;
});

/** A script is taken to run any tool of its language, and a test runner to be all that a script runs. */
function isSameCheck(later: CheckCall, earlier: CheckCall, isTest: boolean): boolean {
  if (later.tool && earlier.tool) return later.tool === earlier.tool;
  if (later.language && earlier.language && later.language !== earlier.language) return false;
  if (later.tool && !isTest && later.kinds?.includes("lint")) return false;
  return later.variant === earlier.variant || (later.variant === "" && !LONG_RUNNING.test(earlier.variant));
}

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
  const hasNames =
    narrow.names.length > 0 && narrow.names.every((name) => wide.names.some((part) => name.includes(part)));
  return (
    narrow.paths.every((path) => wide.paths.some((folder) => path === folder || isWithin(path, folder))) &&
    (wide.packages.length === 0 || hasPackages) &&
    (wide.names.length === 0 || hasNames) &&
    wide.omissions.every((omission) => narrow.omissions.includes(omission))
  );
}
