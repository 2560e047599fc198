// The calls that may have changed files without saying so, and what their commands set out to do.

import { checkCallOf } from "../checks/checkCall";
import { gitArguments } from "../checks/runners";
import { type Shell, type SimpleCommand, simpleCommandsIn } from "../shell";
import { onlyLooks } from "../shell/commandKinds";
import type { Origin } from "./work";

/** A command, or a call of an MCP tool. A file that changes while it runs is taken to be its work. */
export interface ToolRun {
  call: string;
  startedAt: number;
  at: number;
  origin: Origin;
  /** `git`: beside checks, it runs nothing but git's commands that edit no file. */
  writes: "files" | "git" | "checks";
  /** Git puts work from elsewhere into the checkout: from a stash, or from other commits. */
  brings: "stash" | "commits" | null;
  /** The command went on in the background. */
  runsOn: boolean;
}

const EDITS = new Set(["apply", "clean", "mv", "restore", "revert", "rm"]);
const BRINGS = new Set(["checkout", "cherry-pick", "merge", "pull", "rebase", "reset", "switch"]);

type Effect = "files" | "stash" | "commits" | "git" | "check" | "nothing";

function effectOf(command: SimpleCommand): Effect {
  if (onlyLooks(command)) return "nothing";
  const [verb, ...rest] = gitArguments(command.words);
  if (verb === undefined) {
    const call = checkCallOf(command.words);
    return call === null || call.kinds?.length === 0 ? "files" : "check";
  }
  if (EDITS.has(verb) || (verb === "checkout" && rest.includes("--")) || command.writesTo.length > 0) return "files";
  return verb === "stash" ? verb : BRINGS.has(verb) ? "commits" : "git";
}

export interface Effects extends Pick<ToolRun, "writes" | "brings"> {
  /** How many of its checks come before the last command that may change a file. */
  checksBeforeWrite: number;
}

/** Null for a script that only reads. One that cannot be parsed may do anything. */
export function effectsOf(script: string, shell: Shell): Effects | null {
  const commands = simpleCommandsIn(script, shell);
  const effects: Effect[] = commands.length === 0 ? ["files"] : commands.map(effectOf);
  if (effects.every((effect) => effect === "nothing")) return null;
  const lastWrite = effects.findLastIndex((effect) => effect === "files" || effect === "commits");
  const onlyChecks = effects.every((effect) => effect === "check" || effect === "nothing");
  return {
    writes: effects.includes("files") ? "files" : onlyChecks ? "checks" : "git",
    brings: (["commits", "stash"] as const).find((effect) => effects.includes(effect)) ?? null,
    checksBeforeWrite: effects.filter((effect, index) => effect === "check" && index < lastWrite).length,
  };
}
