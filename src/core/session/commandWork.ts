import { baseName, isWindowsPath, resolveFrom } from "../base/paths";
import { excerpt } from "../base/secrets";
import type { Check } from "../checks/check";
import { NOT_ENDED, readChecks } from "../checks/readChecks";
import { type Invocation, invocationsIn, type ShellWord, simpleCommandsIn, withoutInlineFiles } from "../shell";
import { sizeOf } from "./edit";
import type { Ended, Result, Run } from "./events";
import { branchesPushedBy, commitsBy } from "./gitWork";
import type { Effects } from "./toolRuns";
import { effectsOf } from "./toolRuns";
import { hasFailedCheck, justBefore, type Move, type Origin, type Work } from "./work";
import type { WorkLog } from "./workLog";

// The files that a command removed or moved.

const MAY_MOVE = /\b(?:rm|mv|unlink|(?:remove|move|rename)-item|ri|rmdir|rd|del|erase|mi|move|rni|ren)\s/i;
/** Nothing tells which branch was taken. */
const IS_CONDITIONAL = /(?:^|[;&\n(]) {0,20}(?:if|case|while|until)\b|\|\| {0,20}(?:git )?(?:rm|mv)\b|\s-whatif\b/i;
const RENAMES_IN_PLACE = /\b(?:rename-item|rni|ren)\s/i;
const CHANGES_NOTHING = /^(?:--cached|--dry-run|--help|-[a-z]{0,3}n)$/;
const COMPLAINT = /^(?:rm|mv|unlink|fatal|error|(?:Remove|Move|Rename)-Item) ?: .*/gm;
/** These hardly fail, so what follows them ran. */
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

/** With whole paths. One that rests on a variable is left out, and a `*` stays. */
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

const COMMAND_LIMIT = 300;
const ANY_EFFECT: Effects = { writes: "files", brings: null, checksBeforeWrite: 0 };

/** What follows is the message, which may quote anything. */
const COMMIT_MESSAGE = /(\bgit commit\b[^\n]{0,200}?) -(?:[aqs]{0,3}m|-message)\b.*/s;

/** The files that Claude Code saw a command change, without those that git itself brought in. */
function recordedEdits(result: Ended, { writes, brings }: Effects, origin: CallOrigin, at: number): Work[] {
  if (result.kind !== "done" || (brings !== null && writes !== "files")) return [];
  return (result.changes ?? []).map(({ path, isDeleted, text }) => ({
    kind: "edit",
    at: justBefore(at),
    path,
    lead: "",
    marks: false,
    ...sizeOf(text),
    by: "command",
    call: origin.call,
    origin: { ...origin },
    ...(isDeleted && { deleted: true }),
    ...(brings === "commits" && {
      doubt: "The command also had git change the checkout, which may have brought this in.",
    }),
  }));
}

type CallOrigin = Origin & { call: string };

/** Gives a command's work, and notes its run. */
export function commandWork(
  log: Pick<WorkLog, "runs">,
  run: Run,
  result: Result,
  { origin, cwd, startedAt, at }: { origin: CallOrigin; cwd: string | null; startedAt: number; at: number },
): Work[] {
  const { call } = origin;
  const { shell, command } = run;
  const script = withoutInlineFiles(command.replace(COMMIT_MESSAGE, "$1"), shell);
  if (result.kind === "rejected" || result.kind === "denied" || result.notes?.end === "cancelled") {
    const checks = readChecks(run, cwd, NOT_ENDED);
    if (checks.length === 0) return [];
    const text = excerpt(script, COMMAND_LIMIT);
    return [{ kind: "command", at, call, shell, text, failed: false, neverRan: true, checks, moves: [], pushed: [] }];
  }

  const {
    printed = result.output,
    isCut,
    end,
    background,
    hasNoStatus,
    hiddenFailure,
    failedWith,
  } = result.notes ?? {};
  const hasEnded = end === undefined && background === undefined;
  const succeeded = hasEnded && !hasNoStatus ? result.kind === "done" : null;
  const isRecorded = result.kind === "done" && result.changes !== undefined;
  const effects = effectsOf(command, shell) ?? (isRecorded ? ANY_EFFECT : null);
  const checks = readChecks(run, cwd, { succeeded, output: printed, isWhole: hasEnded && !isCut, hiddenFailure }).map(
    (check, index): Check => (index < (effects?.checksBeforeWrite ?? 0) ? { ...check, precedesWrite: true } : check),
  );
  const [pushed, commits] = [branchesPushedBy(run, result), commitsBy(run, result, at)];
  if (effects === null && checks.length + pushed.length === 0) return commits;

  if (effects)
    log.runs.push({
      call,
      startedAt,
      at,
      origin,
      writes: effects.writes,
      brings: effects.brings,
      runsOn: background !== undefined,
    });
  const text = excerpt(script, COMMAND_LIMIT);
  // `grep` fails when it finds nothing.
  const failed = hasFailedCheck(checks) || (result.kind === "failed" && !/\| *(?:grep|rg)\b[^|]*$/.test(text));
  const edits = effects ? recordedEdits(result, effects, origin, at) : [];
  const moves = isRecorded ? [] : movesBy(run, result, cwd);
  const flags = {
    ...(!hasEnded && { unfinished: true as const }),
    ...(isRecorded && { isSeen: true as const }),
    ...(failedWith && { exitCode: failedWith }),
  };
  return [
    ...edits,
    { kind: "command", at, call, shell, text, failed, ...flags, checks, moves, pushed, origin },
    ...commits,
  ];
}
