// The files that a command removed or moved, going by its text.

import { baseName, isWindowsPath, resolveFrom } from "../base/paths";
import { type Invocation, invocationsIn, type ShellWord, simpleCommandsIn, withoutInlineFiles } from "../shell";
import type { Ended, Run } from "./events";
import type { Move } from "./work";

const MAY_MOVE = /\b(?:rm|mv|unlink|(?:remove|move|rename)-item|ri|rmdir|rd|del|erase|mi|move|rni|ren)\s/i;
/** Nothing tells which branch of such a script was taken. */
const IS_CONDITIONAL = /(?:^|[;&\n(]) {0,20}(?:if|case|while|until)\b|\|\| {0,20}(?:git )?(?:rm|mv)\b|\s-whatif\b/i;
const RENAMES_IN_PLACE = /\b(?:rename-item|rni|ren)\s/i;
const CHANGES_NOTHING = /^(?:--cached|--dry-run|--help|-[a-z]{0,3}n)$/;
const COMPLAINT = /^(?:rm|mv|unlink|fatal|error|(?:Remove|Move|Rename)-Item) ?: .*/gm;
/** These programs hardly fail, so what follows them ran. */
const PREPARES = /^(?:cd|pushd|mkdir|touch|echo|export)$/;

interface Operation {
  verb: "rm" | "mv";
  cwd: string | null;
  args: ShellWord[];
}

function absolute(cwd: string | null, { text, literal }: ShellWord): string | null {
  const isKnown = literal || (text.includes("*") && !/[$`{[(?]/.test(text));
  if (!isKnown || text === "" || text.startsWith("~") || /^env:/i.test(text)) return null;
  const isOnWindows = isWindowsPath(cwd ?? "");
  // Git Bash spells C:\ as /c/.
  const path = isOnWindows ? text.replace(/^\/(\w)\//, "$1:/") : text;
  if (/^[a-z]:/i.test(path)) return resolveFrom(path.slice(0, 2), path.slice(2));
  if (path.startsWith("/")) return resolveFrom("", path) || null;
  return cwd === null || cwd.startsWith("~") ? null : resolveFrom(cwd, path);
}

function operationOf({ program, args, cwd }: Invocation): Operation | null {
  if (program === "rm" || program === "unlink") return { verb: "rm", cwd, args };
  if (program === "mv") return { verb: "mv", cwd, args };
  const folder = args[0]?.text === "-C" ? args[1] : undefined;
  const [{ text: verb } = { text: "" }, ...rest] = args.slice(folder ? 2 : 0);
  if (program !== "git" || (verb !== "rm" && verb !== "mv")) return null;
  return { verb, cwd: folder ? absolute(cwd, folder) : cwd, args: rest };
}

const hasExtension = (path: string): boolean => /.\.\w+$/.test(baseName(path));

function movesOf({ verb, cwd, args }: Operation, renamesInPlace: boolean, madeFolders: Set<string | null>): Move[] {
  const end = args.findIndex(({ text }) => text === "--");
  const isOption = ({ text }: ShellWord, index: number): boolean =>
    text.startsWith("-") && (end === -1 || index <= end);
  if (args.filter(isOption).some(({ text }) => CHANGES_NOTHING.test(text))) return [];
  const operands = args.filter((word, index) => !isOption(word, index));
  if (verb === "rm") return operands.flatMap((word) => absolute(cwd, word) ?? []).map((from) => ({ from, to: null }));
  const named = args.find((_, index) => args[index - 1]?.text === "-t");
  const target = named ?? operands.at(-1);
  const sources = operands.filter((word) => word !== target);
  const to = target ? absolute(cwd, target) : null;
  if (target === undefined || to === null) return [];
  const isFolder =
    named || sources.length > 1 || /(?:[\\/]|(?:^|[\\/])\.\.?)$/.test(target.text) || madeFolders.has(to);
  return sources
    .flatMap((word) => absolute(cwd, word) ?? [])
    .map((from) => {
      if (renamesInPlace && !/[\\/]/.test(target.text)) return { from, to: resolveFrom(from, `../${target.text}`) };
      // The disk is not asked: `mv a.ts lib` most likely names a folder.
      const losesExtension = hasExtension(from) && !baseName(to).includes(".") && !from.startsWith(`${to}.`);
      return { from, to: isFolder || losesExtension || from.includes("*") ? `${to}/${baseName(from)}` : to };
    })
    .filter((move) => move.from !== move.to);
}

/** A script that failed got as far as its first program that may fail. */
function thatRan(invocations: Invocation[], { kind }: Ended): Invocation[] {
  if (kind === "done") return invocations;
  const blamed = invocations.findIndex((one) => operationOf(one) === null && !PREPARES.test(one.program));
  return invocations.slice(0, Math.max(0, blamed));
}

/** PowerShell takes a list of paths with commas between. */
const withListsSplit = (invocation: Invocation): Invocation => ({
  ...invocation,
  args: invocation.args.flatMap((word) =>
    word.text.split(",").flatMap((text) => (text ? { ...word, text: text.replaceAll("\\", "/") } : [])),
  ),
});

/** Paths are absolute, and may hold a `*`. A path that rests on a variable is left out. */
export function movesBy({ command, shell }: Run, result: Ended, cwd: string | null): Move[] {
  if (!MAY_MOVE.test(command) || IS_CONDITIONAL.test(withoutInlineFiles(command, shell))) return [];
  if (/\bcd: .{0,500}no such file or directory|\bcd:\d+: no such/i.test(result.output)) return [];
  const all = thatRan(invocationsIn(command, shell, cwd), result);
  const invocations = shell === "powershell" ? all.map(withListsSplit) : all;
  const madeFolders = new Set(
    invocations.flatMap((one) => (one.program === "mkdir" ? one.args.map((word) => absolute(one.cwd, word)) : [])),
  );
  const complaints = result.output.match(COMPLAINT)?.join("\n") ?? "";
  const written = new Set(simpleCommandsIn(command, shell).flatMap(({ writesTo }) => writesTo.map(baseName)));
  const renamesInPlace = shell === "powershell" && RENAMES_IN_PLACE.test(command);
  return (
    invocations
      .flatMap((one) => operationOf(one) ?? [])
      .flatMap((operation) => movesOf(operation, renamesInPlace, madeFolders))
      .filter(({ from }) => !complaints.includes(baseName(from)))
      // What the script itself writes is either temporary, or there again.
      .filter(({ from, to }) => !written.has(baseName(from)) && !(to === null && madeFolders.has(from)))
  );
}
