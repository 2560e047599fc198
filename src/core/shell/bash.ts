import {
  type Command,
  type CommandArgument,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type WordPart,
} from "unbash";
import { memoizeRecent } from "../base/memoize";
import { resolveFrom } from "../base/paths";
import {
  type Invocation,
  type Operator,
  SCRIPT_LIMIT,
  type Scope,
  type ShellReader,
  type ShellWord,
  type SimpleCommand,
} from "./commands";

/** Nested substitutions take quadratic time to parse. */
const SUBSTITUTION_LIMIT = 500;
const TREES_CACHED = 16;
const DRIVE = /^[a-z]:/i;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const REPOSITORY_ROOT = /^"?\$\(git rev-parse --show-toplevel\)"?$/;

/** Programs that run the rest of their line, each with the words of its own that come first. */
const WRAPPERS = new Map<string, { switches?: RegExp; valued?: RegExp; operands?: number }>([
  ["command", { switches: /^-p$/ }],
  ["env", { switches: /^(?:-i|--ignore-environment)$/, valued: /^(?:-u|--unset)$/ }],
  ["exec", {}],
  ["nice", { switches: /^-n?\d+$/, valued: /^-n$/ }],
  ["nohup", {}],
  ["sudo", { switches: /^-[EHn]$/, valued: /^-u$/ }],
  ["time", { switches: /^-p$/ }],
  ["timeout", { switches: /^(?:-v|--[\w-]+(?:=.*)?)$/, valued: /^(?:-[ks]|--kill-after|--signal)$/, operands: 1 }],
]);

const isLiteral = (part: WordPart): boolean =>
  part.type === "DoubleQuoted"
    ? part.parts.every(isLiteral)
    : part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted";

function wordOf(node: CommandArgument): ShellWord {
  if (node.type === "Word") return { text: node.value, literal: node.parts?.every(isLiteral) ?? true };
  const value = node.value.type === "Word" && !node.append ? wordOf(node.value) : { text: "", literal: false };
  return { ...value, text: `${node.name}=${value.text}` };
}

function assigned(env: Scope["env"], words: readonly ShellWord[]): Scope["env"] {
  const changed = new Map(env);
  for (const { text, literal } of words) {
    const [, name, value = ""] = ASSIGNMENT.exec(text) ?? [];
    if (name !== undefined) changed.set(name, literal ? value : null);
  }
  return changed;
}

/** A leading `~` stays, for whoever knows the home folder. */
function folderAfter(cwd: string | null, args: readonly ShellWord[]): string | null {
  const target = args.find(({ text }) => !/^(?:-[LP]|--)$/.test(text)) ?? { text: "~", literal: true };
  const path = target.text.replace(/^\$(?:HOME|\{HOME\})(?=\/[^$`]*$|$)/, "~");
  if (REPOSITORY_ROOT.test(path)) return cwd;
  if (path === "-" || (!target.literal && path === target.text)) return null;
  // Git Bash spells C:\ as /c/.
  if (path.startsWith("/")) return resolveFrom("/", path).replace(/^\/(\w)\//, DRIVE.test(cwd ?? "") ? "$1:/" : "$&");
  if (path.startsWith("~") || DRIVE.test(path)) return path;
  return cwd === null ? null : resolveFrom(cwd, path);
}

const takesOutput = (redirect: Redirection): boolean =>
  redirect.type === "Redirect" && /^&?>[>|]?$/.test(redirect.operator);

/** What follows the last command of a node's child. */
function operatorAfter(node: SyntaxNode, child: SyntaxNode): Operator | undefined {
  if (node.type === "Statement") return node.background ? "&" : undefined;
  if (node.type !== "Pipeline" && node.type !== "AndOr") return undefined;
  const operator = node.operators[(node.commands as readonly SyntaxNode[]).indexOf(child)];
  return operator === "|&" ? "|" : operator;
}

function bodyKindOf(node: SyntaxNode, child: SyntaxNode): Invocation["within"] {
  if (node.type === "CaseItem" || (node.type === "If" && child !== node.clause)) return "branch";
  if (node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation")) return "negation";
  return node.type === "For" || node.type === "ArithmeticFor" || node.type === "While" ? "loop" : undefined;
}

function invocationOf(command: Command, scope: Scope): Invocation | null {
  if (command.name === undefined) return null;
  const words = [command.name, ...command.args].map(wordOf);
  const assignments = command.prefix.flatMap((node) => (node.type === "Assignment" ? wordOf(node) : []));
  for (let name = words.shift(); name?.literal; name = words.shift()) {
    const program = name.text.replace(/^.*[\\/]|\.exe$/gs, "");
    const wrapper = WRAPPERS.get(program);
    if (wrapper === undefined) {
      const env = assigned(scope.env, assignments);
      const redirectsOutput = command.redirects.some(takesOutput);
      return { program, args: words, cwd: scope.cwd, env, followedBy: ";", redirectsOutput };
    }
    for (let word = words[0]; word !== undefined; word = words[0]) {
      if (wrapper.valued?.test(word.text)) words.shift();
      else if (ASSIGNMENT.test(word.text)) assignments.push(word);
      else if (word.text !== "--" && !wrapper.switches?.test(word.text)) break;
      words.shift();
    }
    words.splice(0, wrapper.operands ?? 0);
  }
  return null;
}

function changeScope(scope: Scope, { program, args }: Invocation): void {
  if (program === "cd" || program === "pushd") scope.cwd = folderAfter(scope.cwd, args);
  if (program === "popd") scope.cwd = null;
  if (program === "export") scope.env = assigned(scope.env, args);
  if (program === "unset") scope.env = new Map([...scope.env].filter(([name]) => !args.some((a) => a.text === name)));
}

const isSubshell = (node: SyntaxNode): boolean =>
  node.type === "Subshell" || node.type === "Script" || (node.type === "Statement" && node.background === true);

/** One command is read for its checks, commits, moves and pull requests in turn. */
const treeOf = memoizeRecent((script) => parse(script), TREES_CACHED);

/** Visits a script's tree. False if it is too long, or nests too deeply. */
function walk(script: string, visit: (root: SyntaxNode) => void): boolean {
  if (script.length > SCRIPT_LIMIT || script.split(/[$<>]\(/).length > SUBSTITUTION_LIMIT + 1) return false;
  try {
    visit(treeOf(script));
    return true;
  } catch {
    // The stack overflowed.
    return false;
  }
}

function invocationsIn(script: string, cwd: string | null): Invocation[] {
  const invocations: Invocation[] = [];
  function visit(node: SyntaxNode, outer: Scope): void {
    if (node.type === "HereDoc" || node.type === "Function" || (node.type === "Script" && node.errors?.length)) return;
    const scope = isSubshell(node) ? { ...outer } : outer;
    const first = invocations.length;
    const piped = node.type === "Pipeline" && node.commands.length > 1;
    forEachChild(node, (child) => {
      const start = invocations.length;
      visit(child, piped ? { ...scope } : scope);
      const last = invocations.length > start ? invocations.at(-1) : undefined;
      if (last === undefined) return;
      const within = bodyKindOf(node, child);
      if (within) for (const inner of invocations.slice(start)) inner.within ??= within;
      if (child.type === "Script") Object.assign(last, { followedBy: ")", redirectsOutput: true });
      else last.followedBy = operatorAfter(node, child) ?? last.followedBy;
    });
    if (node.type === "Redirected" && node.redirects.some(takesOutput))
      for (const inner of invocations.slice(first)) inner.redirectsOutput = true;
    const invocation = node.type === "Command" ? invocationOf(node, scope) : null;
    if (invocation === null) return;
    invocations.push(invocation);
    changeScope(scope, invocation);
  }
  return walk(script, (root) => visit(root, { cwd, env: new Map() })) ? invocations : [];
}

function writtenFile(redirect: Redirection): string[] {
  if (redirect.type !== "Redirect" || !takesOutput(redirect) || redirect.target === undefined) return [];
  return redirect.target.value.startsWith("/dev/") ? [] : [unquoted(redirect.target)];
}

/** As a word is written, since `value` takes the backslashes out of a Windows path. */
const unquoted = ({ text }: { text: string }): string => text.replace(/["']/g, "");

/** Substitutions stay part of their word. */
function simpleCommandsIn(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  /** `outer` are the redirections of the groups and loops around the node. */
  function visit(node: SyntaxNode, outer: readonly Redirection[]): void {
    if (node.type === "Word" || node.type === "HereDoc") return;
    const redirects = node.type === "Command" || node.type === "Redirected" ? [...outer, ...node.redirects] : outer;
    if (node.type === "Command") {
      const words = [node.name ?? [], node.args].flat().map(unquoted);
      if (words.length > 0) commands.push({ words, writesTo: redirects.flatMap(writtenFile) });
    } else forEachChild(node, (child) => visit(child, redirects));
  }
  return walk(script, (root) => visit(root, [])) ? commands : [];
}

/** Cuts the script after the line that starts a here-document. */
const withoutInlineFiles = (script: string): string => script.replace(/(<<[^\n]*).*/s, "$1");

export const bash: ShellReader = { invocationsIn, simpleCommandsIn, withoutInlineFiles };
