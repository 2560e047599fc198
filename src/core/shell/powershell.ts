// Reads PowerShell into the same commands as Bash, so that no rule has to ask which shell it was.

import { isWindowsPath, resolveFrom } from "../base/paths";
import type { Invocation, Scope, ShellReader, ShellWord, SimpleCommand } from "./commands";
import { parsePowerShell, type Statement } from "./powershellSyntax";

type Command = Extract<Statement, { kind: "command" }>;

interface Cmdlet {
  /** With its aliases. */
  names: string;
  /** The Unix program that does the same. */
  program: string;
  /** How many of its first operands are paths. */
  paths: number;
}

const CMDLETS: Cmdlet[] = [
  { names: "set-location cd chdir sl", program: "cd", paths: 1 },
  { names: "push-location pushd", program: "pushd", paths: 1 },
  { names: "pop-location popd", program: "popd", paths: 0 },
  { names: "get-location gl resolve-path split-path join-path", program: "pwd", paths: 0 },
  { names: "get-childitem gci dir get-item gi test-path", program: "ls", paths: 1 },
  { names: "get-content gc type", program: "cat", paths: 1 },
  { names: "get-command gcm where", program: "which", paths: 0 },
  { names: "select-string sls findstr where-object ?", program: "grep", paths: 0 },
  { names: "select-object select foreach-object % convertfrom-json convertto-json", program: "jq", paths: 0 },
  { names: "sort-object group-object", program: "sort", paths: 0 },
  { names: "measure-object measure", program: "wc", paths: 0 },
  { names: "write-output write-host write-warning write-error", program: "echo", paths: 0 },
  { names: "out-null out-string out-host format-table ft format-list fl", program: "cat", paths: 0 },
  { names: "start-sleep", program: "sleep", paths: 0 },
  { names: "new-item ni mkdir md", program: "touch", paths: 1 },
  { names: "set-content add-content ac out-file tee-object tee", program: "tee", paths: 1 },
  { names: "remove-item ri rm rmdir rd del erase", program: "rm", paths: Infinity },
  { names: "copy-item cpi copy cp", program: "cp", paths: 2 },
  { names: "move-item mi move mv rename-item rni ren", program: "mv", paths: 2 },
];

const CMDLET_NAMED = new Map(CMDLETS.flatMap((cmdlet) => cmdlet.names.split(" ").map((name) => [name, cmdlet])));

/** The parameters that name a cmdlet's first path, and its second. */
const PATH_PARAMETERS = [/^-(?:literal|file)?path$/i, /^-(?:dest(?:ination)?|newname)$/i];
const SWITCH = /^-(?:[rfp]{1,2}|recurse|force|append|nonewline|noclobber|passthru|raw|verbose|file|directory)$|:./i;
const EXTENSION = /\.(?:exe|cmd)$/i;
const HOME = /^\$(?:HOME|env:USERPROFILE)(?=[\\/][^$]*$|$)/i;
const REPOSITORY_ROOT = /^\$?\(git rev-parse --show-toplevel\)$/;
const ENVIRONMENT = /^env:[\\/]?(\w+)$/i;

/** In the order of their positions, whether they were given by position or by name. */
function pathsAmong(args: readonly ShellWord[], count: number): ShellWord[] {
  const isParameter = (word: ShellWord | undefined): word is ShellWord => word?.text.startsWith("-") ?? false;
  const takesValue = (word: ShellWord | undefined): boolean => isParameter(word) && !SWITCH.test(word.text);
  const operands = args.filter((word, index) => !isParameter(word) && !takesValue(args[index - 1]));
  const first = PATH_PARAMETERS.flatMap(
    (parameter) => args.find((_, index) => parameter.test(args[index - 1]?.text ?? "")) ?? operands.shift() ?? [],
  );
  return [...first, ...operands].slice(0, count);
}

/** A cmdlet becomes its Unix counterpart, with its paths alone. */
function translated({ name, args }: Command): Pick<Invocation, "program" | "args"> {
  const program = name.text.replace(EXTENSION, "");
  const cmdlet = CMDLET_NAMED.get(program.toLowerCase());
  return cmdlet ? { program: cmdlet.program, args: pathsAmong(args, cmdlet.paths) } : { program, args };
}

/** A leading `~` stays, for whoever knows the home folder. */
function folderAfter(cwd: string | null, target: ShellWord | undefined): string | null {
  if (target === undefined) return null;
  if (REPOSITORY_ROOT.test(target.text)) return cwd;
  if (!target.literal && !HOME.test(target.text)) return null;
  if (isWindowsPath(target.text)) return target.text;
  const path = target.text.replace(HOME, "~").replaceAll("\\", "/");
  if (path.startsWith("/")) return (/^[a-z]:/i.exec(cwd ?? "")?.[0] ?? "") + path;
  if (path.startsWith("~")) return path;
  return cwd === null ? null : resolveFrom(cwd, path);
}

/** A program sees only `$env:` variables. Windows ignores their case, and an empty one is unset. */
function assigned(env: Scope["env"], variable: string, value: string | null): Scope["env"] {
  const name = ENVIRONMENT.exec(variable)?.[1]?.toUpperCase();
  if (name === undefined) return env;
  const changed = new Map(env).set(name, value);
  if (value === "") changed.delete(name);
  return changed;
}

/** Unlike a subshell, no block or pipeline has a folder or an environment of its own. */
function invocationsIn(script: string, cwd: string | null): Invocation[] {
  const { statements, complete } = parsePowerShell(script);
  const scope: Scope = { cwd, env: new Map() };
  const pushed: Scope["cwd"][] = [];
  const invocations: Invocation[] = [];
  for (const statement of complete ? statements : []) {
    if (statement.kind === "assignment") scope.env = assigned(scope.env, statement.variable, statement.value);
    if (statement.kind !== "command" || !statement.name.literal) continue;
    const { program: path, args } = translated(statement);
    const program = path.replace(/^.*[\\/]/s, "").toLowerCase();
    const { followedBy, writesTo } = statement;
    invocations.push({
      program,
      args,
      ...scope,
      followedBy,
      redirectsOutput: writesTo.length > 0 || followedBy === ")",
    });
    if (program === "pushd") pushed.push(scope.cwd);
    if (program === "cd" || program === "pushd") scope.cwd = folderAfter(scope.cwd, args[0]);
    if (program === "popd") scope.cwd = pushed.pop() ?? null;
    if (program === "rm") scope.env = assigned(scope.env, args[0]?.text ?? "", "");
  }
  return invocations;
}

function simpleCommandsIn(script: string): SimpleCommand[] {
  return parsePowerShell(script).statements.flatMap((statement): SimpleCommand | [] => {
    if (statement.kind === "expression") return { words: ["echo"], writesTo: statement.writesTo };
    // The commands of `& { … }` have been listed already.
    if (statement.kind === "assignment" || statement.name.text.startsWith("{")) return [];
    const { program, args } = translated(statement);
    return { words: [program, ...args.map(({ text }) => text)], writesTo: statement.writesTo };
  });
}

const withoutInlineFiles = (script: string): string => script.replace(/@(["'])[ \t\r]*(?=\n).*?(?:\n\1@|$)/gs, "''");

export const powershell: ShellReader = { invocationsIn, simpleCommandsIn, withoutInlineFiles };
